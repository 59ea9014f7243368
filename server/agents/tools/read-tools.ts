import * as z from 'zod';
import type { Tool } from '@/server/agents/model';
import { maskedLines } from '@/server/code/masked-lines';
import { FixpointError } from '@/server/domain/errors';
import { count, bounded } from '@/server/domain/words';
import type { SearchHit, Snapshot } from '@/server/git/files/snapshot';

const PAGE_LINES = 600;
const PAGE_CHARACTERS = 60_000;
const MAX_ENTRIES = 500;
const MAX_HITS = 80;
const LONGEST_HIT = 300;

const readInput = z.object({
  path: z.string().describe('Relative to the root of the repository.'),
  start_line: z.int().optional().describe('The first line to show. Lines count from 1.'),
});
const listInput = z.object({ folder: z.string().optional().describe('The root if left out.') });
const searchInput = z.object({
  pattern: z.string().min(1),
  regex: z.boolean().optional().describe('True for a POSIX extended regular expression.'),
  glob: z.string().optional().describe('Only files that match, such as *.py or src/**.'),
});

/** Something that a model asked to see, and that its answer may therefore depend on. */
export const lookupSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('read'), path: z.string() }),
  z.object({ kind: z.literal('list'), folder: z.string() }),
  searchInput.extend({ kind: z.literal('search') }),
]);
export type Lookup = z.infer<typeof lookupSchema>;

/** Told of each look-up, with the files whose text it showed. */
export type LookupListener = (lookup: Lookup, shown: string[]) => void;

function tidy(path: string): string {
  return path.replace(/^(\.?\/)+|^\.$|\/+$/g, '');
}

export function numbered(lines: string[], first: number): string[] {
  return lines.map((line, index) => `${first + index}\t${line}`);
}

function page(lines: string[], first: number): string {
  const shown: string[] = [];
  let characters = 0;
  for (const line of lines.slice(first - 1, first - 1 + PAGE_LINES)) {
    characters += line.length;
    if (characters > PAGE_CHARACTERS && shown.length > 0) break;
    shown.push(bounded(line, PAGE_CHARACTERS));
  }
  if (shown.length === 0) return `[The file has ${count(lines.length, 'line')}.]`;
  const next = first + shown.length;
  const more = `[The file has ${lines.length} lines. Go on with start_line ${next}.]`;
  return [...numbered(shown, first), ...(next <= lines.length ? [more] : [])].join('\n');
}

/** The names in a folder; those of folders end in a slash. */
export async function listFolder(snapshot: Snapshot, folder: string): Promise<string[]> {
  const prefix = folder === '' ? '' : `${folder}/`;
  const paths = [...(await snapshot.files()).keys()].filter((path) => path.startsWith(prefix));
  return [...new Set(paths.map((path) => path.slice(prefix.length).replace(/\/.*/s, '/')))];
}

async function showHit(snapshot: Snapshot, { path, line }: SearchHit): Promise<string> {
  const text = (await maskedLines(snapshot, path))?.[line - 1] ?? '';
  return `${path}:${line}: ${bounded(text.trim(), LONGEST_HIT)}`;
}

function withRest(shown: string[], total: number, advice: string): string {
  const rest = total > shown.length ? [`[${total - shown.length} more. ${advice}]`] : [];
  return [...shown, ...rest].join('\n');
}

/** Read-only tools. They see one commit's regular files, so no path can lead out of it. */
export function snapshotTools(snapshot: Snapshot, onLookup: LookupListener = () => {}): Tool[] {
  const read: Tool<z.infer<typeof readInput>> = {
    name: 'read_file',
    description: `Shows a text file with line numbers, up to ${PAGE_LINES} lines at a time.`,
    input: readInput,
    async run(input) {
      const path = tidy(input.path);
      const lines = await maskedLines(snapshot, path);
      onLookup({ kind: 'read', path }, lines ? [path] : []);
      if (lines) return page(lines, Math.max(input.start_line ?? 1, 1));
      throw new FixpointError('not_found', `${path} is not a text file of this repository.`);
    },
  };
  const list: Tool<z.infer<typeof listInput>> = {
    name: 'list_files',
    description: 'Lists the files and folders directly inside a folder.',
    input: listInput,
    async run(input) {
      const folder = tidy(input.folder ?? '');
      const names = await listFolder(snapshot, folder);
      onLookup({ kind: 'list', folder }, []);
      if (names.length === 0) throw new FixpointError('not_found', `There is no folder ${folder}.`);
      return withRest(names.slice(0, MAX_ENTRIES), names.length, 'Use search to find a file.');
    },
  };
  const search: Tool<z.infer<typeof searchInput>> = {
    name: 'search',
    description: 'Finds the lines that hold a text, case-sensitively, in the whole repository.',
    input: searchInput,
    async run(input) {
      if (`${input.pattern}${input.glob}`.includes('\0')) {
        throw new FixpointError('bad_input', 'A search cannot hold a zero byte.');
      }
      const hits = await snapshot.search(input.pattern, input);
      const shown = hits.slice(0, MAX_HITS);
      onLookup({ kind: 'search', ...input }, [...new Set(shown.map((hit) => hit.path))]);
      if (hits.length === 0) return 'No line matches.';
      const lines = await Promise.all(shown.map((hit) => showHit(snapshot, hit)));
      return withRest(lines, hits.length, 'Narrow the pattern or give a glob.');
    },
  };
  return [read, list, search];
}
