import type { Json } from '@/server/domain/reviews/review-metrics';
import { readYaml, repeatedKey, toJson, type YamlEntry } from '@/server/formats/read-yaml';
import { fold, quote, type SourceFile } from '@/server/formats/source-file';

const MAX_NAME_LENGTH = 500;

export interface Scalar {
  text: string;
  line: number;
}

/** The frontmatter's keys, in any letter case. Each is taken once; the rest are unknown ones. */
export class FrontmatterFields {
  private readonly entries = new Map<string, YamlEntry>();

  constructor(
    private readonly file: SourceFile,
    yaml: string,
  ) {
    for (const { key, line, read } of readYaml(file, yaml)) {
      const earlier = this.entries.get(key);
      if (earlier) throw file.error(line, repeatedKey(key, earlier.line));
      this.entries.set(key, { key, line, value: read() });
    }
  }

  take(name: string): Scalar | null {
    const entry = this.remove(name);
    if (!entry) return null;
    const { value, line } = entry;
    if (value.kind !== 'scalar') {
      throw this.file.error(line, `${name} takes a single value. If it is text, put it in quotes.`);
    }
    return value.value === null ? null : { text: value.text, line };
  }

  require(name: string, fallback: string | undefined): Scalar {
    const value = this.take(name);
    if (value && value.text.length > MAX_NAME_LENGTH) {
      throw this.file.error(value.line, `${name} is longer than ${MAX_NAME_LENGTH} characters.`);
    }
    if (value?.text.trim()) return value;
    if (fallback === undefined) {
      throw this.file.error(
        1,
        `${name} is missing. Give it in the frontmatter, between --- lines.`,
      );
    }
    this.file.warn(1, `${name} is missing; it is taken to be ${quote(fallback)}.`);
    return { text: fallback, line: 1 };
  }

  takeList(name: string): string[] {
    const value = this.remove(name)?.value;
    if (!value) return [];
    return (value.kind === 'list' ? value.items : [value]).flatMap((item) => {
      if (item.kind === 'scalar') return item.text.split(',');
      throw this.file.error(item.line, `${name} takes a list of ids, such as [TASK-101].`);
    });
  }

  rest(): Record<string, Json> {
    return Object.fromEntries([...this.entries].map(([key, { value }]) => [key, toJson(value)]));
  }

  private remove(name: string): YamlEntry | undefined {
    const [entry, twin] = [...this.entries.values()].filter(({ key }) => fold(key) === fold(name));
    if (entry && twin) throw this.file.error(twin.line, repeatedKey(twin.key, entry.line));
    if (entry) this.entries.delete(entry.key);
    return entry;
  }
}
