import { fromMarkdown } from 'mdast-util-from-markdown';
import { parseDocument } from 'yaml';
import * as z from 'zod';

/** A file of instructions, as Claude Code reads one. */
export interface RuleFile {
  /** Without its front matter, and without comments that stand on lines of their own. */
  text: string;
  /** What follows each `@` that is not in code. Many such words name no file. */
  imports: string[];
  /** The globs of its front matter. Empty if it holds for every file. */
  paths: string[] | 'unreadable';
}

type Node = ReturnType<typeof fromMarkdown> | ReturnType<typeof fromMarkdown>['children'][number];

/** The parser takes kilobytes for each line, and no more than this of a file is ever sent. */
const PARSED_CHARACTERS = 100_000;

const FRONT_MATTER = /^\s*---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/;
/** Read apart from the other keys, which are often prose that is not valid YAML. */
const PATHS_ENTRY = /^paths[ \t]*:.*\n(?:(?:[ \t#\]-].*)?\n)*/m;
/** To YAML, an unquoted glob that begins like this is an alias, a map or a tag. */
const BARE_GLOB = /^([ \t]*(?:-|paths[ \t]*:)[ \t]+)([*{!].*?)(?:[ \t]+#.*|[ \t]*)$/gm;
const COMMA_OUTSIDE_BRACES = /,(?![^{]*\})/;
const IMPORT = /(?<=^|\s)@((?:\\ |[^\s\\])+)/g;

const entrySchema = z.object({ paths: z.union([z.string(), z.array(z.string())]).nullable() });

function pathsIn(frontMatter: string): RuleFile['paths'] {
  const entry = PATHS_ENTRY.exec(frontMatter)?.[0];
  if (!entry) return [];
  const quoted = entry
    .replace(BARE_GLOB, (_line, start: string, glob: string) => start + JSON.stringify(glob))
    .replaceAll('\t', '  ');
  const document = parseDocument(quoted);
  try {
    const { paths } = entrySchema.parse(document.errors.length === 0 && document.toJS());
    const globs = [paths ?? []].flat().flatMap((line) => line.split(COMMA_OUTSIDE_BRACES));
    return globs.map((glob) => glob.trim()).filter(Boolean);
  } catch {
    return 'unreadable';
  }
}

function sourceOf({ position }: Node, text: string): string {
  return text.slice(position?.start.offset, position?.end.offset);
}

function importsIn(node: Node, text: string): string[] {
  if ('children' in node) return node.children.flatMap((child) => importsIn(child, text));
  if (node.type !== 'text') return [];
  return [...sourceOf(node, text).matchAll(IMPORT)].map(([, name = '']) =>
    name.replaceAll('\\ ', ' ').replace(/#.*|[.,;:!?)]+$/, ''),
  );
}

function withoutComments(blocks: Node[], text: string): string {
  return blocks
    .filter(({ type }) => type === 'html')
    .reduceRight((kept, block) => {
      const bare = sourceOf(block, text).replace(/<!--[^]*?-->/g, '');
      return (
        kept.slice(0, block.position?.start.offset) + bare + kept.slice(block.position?.end.offset)
      );
    }, text);
}

/** Only markdown has front matter and comments. Any text can import. */
export function readRuleFile(name: string, content: string): RuleFile {
  const whole = content.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const isMarkdown = /\.(md|mdc|markdown)$/i.test(name);
  const [heading = '', frontMatter = ''] = (isMarkdown && FRONT_MATTER.exec(whole)) || [];
  // Prose between two horizontal rules is not front matter.
  const body = /^[\w-]+[ \t]*:/m.test(frontMatter) ? whole.slice(heading.length) : whole;
  const tree = fromMarkdown(body.slice(0, PARSED_CHARACTERS));
  return {
    text: (isMarkdown ? withoutComments(tree.children, body) : body).trim(),
    imports: importsIn(tree, body).filter(Boolean),
    paths: pathsIn(frontMatter),
  };
}
