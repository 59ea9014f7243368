import * as yaml from 'yaml';
import type { Json } from '@/server/domain/reviews/review-metrics';
import { quote, type SourceFile } from './source-file';

export const MAX_NESTING = 64;
const MAX_MEGABYTES = 1;
/** Characters that the values may come to once aliases are expanded. */
const MAX_EXPANSION = 4 * 2 ** 20;
const NODE_COST = 16;

/** `text` is the scalar as written, so that `0123456` and `12e4567` can stay what they are. */
export type YamlValue = { line: number } & (
  | { kind: 'scalar'; value: Json; text: string }
  | { kind: 'list'; items: YamlValue[] }
  | { kind: 'map'; entries: YamlEntry[] }
);

export interface YamlEntry {
  key: string;
  line: number;
  value: YamlValue;
}

/** A top-level key. Its value is read on demand, so that other tools' keys cost nothing. */
export interface YamlSection {
  key: string;
  line: number;
  read: () => YamlValue;
}

const TOO_DEEP = `Values are nested deeper than the limit of ${MAX_NESTING} levels.`;

/** The top-level keys of every document in `text`, which starts at the file's first line. */
export function readYaml(file: SourceFile, text: string): YamlSection[] {
  file.limitSize(text, MAX_MEGABYTES);
  const lines = new yaml.LineCounter();
  // The library's own check for repeated keys takes quadratic time.
  const composer = new yaml.Composer({ uniqueKeys: false });
  return [...composer.compose(tokensOf(file, text, lines))].flatMap((document) => {
    const [error] = document.errors;
    if (error) {
      const { line } = lines.linePos(error.pos[0]);
      throw file.error(line, `This is not valid YAML: ${error.message}.`);
    }
    return new DocumentReader(file, lines, document).sections();
  });
}

export function toJson(node: YamlValue): Json {
  if (node.kind === 'scalar') return node.value;
  if (node.kind === 'list') return node.items.map(toJson);
  return Object.fromEntries(node.entries.map(({ key, value }) => [key, toJson(value)]));
}

function* tokensOf(
  file: SourceFile,
  text: string,
  lines: yaml.LineCounter,
): Generator<yaml.CST.Token> {
  const parser = new yaml.Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new yaml.Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > MAX_NESTING) throw file.error(lines.lineStarts.length, TOO_DEEP);
  }
  yield* parser.end();
}

class DocumentReader {
  private readonly targets = new Map<yaml.Alias, yaml.Node | undefined>();
  private size = 0;

  constructor(
    private readonly file: SourceFile,
    private readonly lines: yaml.LineCounter,
    private readonly document: yaml.Document,
  ) {
    const anchors = new Map<string, yaml.Node>();
    yaml.visit(document, {
      Node: (_, node) => {
        if (yaml.isAlias(node)) this.targets.set(node, anchors.get(node.source));
        else if (node.anchor) anchors.set(node.anchor, node);
      },
    });
  }

  sections(): YamlSection[] {
    const root = this.document.contents;
    if (!yaml.isMap(root)) return [];
    return root.items.map(({ key, value }) => {
      const line = this.lineOf(key, 1);
      return { key: keyText(key), line, read: () => this.read(value, line, 0) };
    });
  }

  private lineOf(node: unknown, fallback: number): number {
    return yaml.isNode(node) && node.range ? this.lines.linePos(node.range[0]).line : fallback;
  }

  private read(node: unknown, parentLine: number, depth: number): YamlValue {
    const line = this.lineOf(node, parentLine);
    this.size += NODE_COST + (yaml.isScalar(node) ? (node.source?.length ?? 0) : 0);
    if (depth > MAX_NESTING) throw this.file.error(line, TOO_DEEP);
    if (this.size > MAX_EXPANSION) {
      throw this.file.error(line, 'YAML aliases expand past the limit of 4 MB. Use fewer aliases.');
    }
    if (yaml.isAlias(node)) {
      const target = this.targets.get(node);
      if (target) return this.read(target, line, depth + 1);
      const alias = quote(`*${node.source}`);
      throw this.file.error(line, `${alias} is an alias with no anchor. If it is text, quote it.`);
    }
    if (yaml.isSeq(node)) {
      const items = node.items.map((item) => this.read(item, line, depth + 1));
      return { kind: 'list', line, items };
    }
    if (yaml.isMap(node)) return { kind: 'map', line, entries: this.entries(node, line, depth) };
    if (!yaml.isScalar(node)) return { kind: 'scalar', line, value: null, text: '' };
    return { kind: 'scalar', line, value: scalarValue(node), text: node.source ?? '' };
  }

  private entries(map: yaml.YAMLMap, mapLine: number, depth: number): YamlEntry[] {
    const own = new Map<string, YamlEntry>();
    const merged: YamlEntry[] = [];
    for (const pair of map.items) {
      const key = keyText(pair.key);
      const line = this.lineOf(pair.key, mapLine);
      const value = this.read(pair.value, line, depth + 1);
      const earlier = own.get(key);
      if (earlier) throw this.file.error(line, repeatedKey(key, earlier.line));
      if (isMergeKey(pair.key)) merged.push(...mergedEntries(value));
      else own.set(key, { key, line, value });
    }
    for (const entry of merged) if (!own.has(entry.key)) own.set(entry.key, entry);
    return [...own.values()];
  }
}

export function repeatedKey(key: string, firstLine: number): string {
  return `${quote(key)} is already given on line ${firstLine}. Keep one of the two.`;
}

function keyText(key: unknown): string {
  return yaml.isScalar(key) ? (key.source ?? '') : String(key);
}

function isMergeKey(key: unknown): boolean {
  return yaml.isScalar(key) && key.type === 'PLAIN' && key.source === '<<';
}

function mergedEntries(value: YamlValue): YamlEntry[] {
  if (value.kind === 'list') return value.items.flatMap(mergedEntries);
  return value.kind === 'map' ? value.entries : [];
}

/** A number that would not be written back the same, such as a hash of digits, stays text. */
function scalarValue({ value, source = '' }: yaml.Scalar): Json {
  if (value === null || typeof value === 'boolean' || typeof value === 'string') return value;
  return typeof value === 'number' && String(value) === source ? value : source;
}
