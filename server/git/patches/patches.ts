import { MODES, rawPathIn, treeEntries, type TreeEntry } from '@/server/git/files/tree-entries';
import { joinRaw, shown, type RawPath } from '@/server/git/raw-paths';
import { git, gitBytes, tryGit, type GitOptions } from '@/server/git/run-git';
import { commitTree, withScratchIndex } from './commit-tree';

/** What turns one tree into another, byte for byte. */
export function patchBetween(
  repo: string,
  from: string,
  to: string,
  options?: GitOptions,
): Promise<Buffer> {
  const flags = ['--binary', '--full-index', '--no-renames', '--no-ext-diff', '--no-textconv'];
  return gitBytes(
    repo,
    ['diff-tree', '-r', '--ignore-submodules=none', ...flags, from, to],
    options,
  );
}

export function treeOf(repo: string, commit: string): Promise<string> {
  return git(repo, ['rev-parse', `${commit}^{tree}`]);
}

/** A commit on no branch. The same tree and parent always give the same one. */
export function draftCommit(repo: string, tree: string, parent: string): Promise<string> {
  return commitTree(repo, { tree, parent, message: 'Proposed fix', date: new Date(0) });
}

function splitPaths(output: string): string[] {
  return [...new Set(output.split('\0').filter(Boolean))];
}

export type Patched = { tree: string } | { tree: null; problem: string };

async function apply(
  repo: string,
  treeish: string,
  patch: Uint8Array,
  flags: string[],
): Promise<Patched> {
  if (patch.length === 0) return { tree: await treeOf(repo, treeish) };
  return withScratchIndex(async (env) => {
    await git(repo, ['read-tree', treeish], { env });
    const exact = ['--cached', '--whitespace=nowarn', '--no-ignore-whitespace'];
    const result = await tryGit(repo, ['apply', ...exact, ...flags], { env, input: patch });
    if (result.exitCode === 0) return { tree: await git(repo, ['write-tree'], { env }) };
    const unmerged = await git(repo, ['ls-files', '--unmerged', '-z'], { env });
    const paths = splitPaths(unmerged.replace(/\d+ \w+ \d\t/g, ''));
    const errors = result.stderr.match(/(?<=^error: ).*/gm) ?? [result.stderr];
    const problem = paths.length > 0 ? `both changed ${paths.join(', ')}` : errors.join('; ');
    return { tree: null, problem };
  });
}

/** Applies a patch among git's objects. No checkout is involved. */
export function applyPatch(repo: string, treeish: string, patch: Uint8Array): Promise<Patched> {
  return apply(repo, treeish, patch, []);
}

/** The entries that differ, as they are on the newer side: with zeros where the file is gone. */
export async function differences(repo: string, from: string, to: string): Promise<TreeEntry[]> {
  const flags = ['-r', '-z', '--no-renames', '--ignore-submodules=none'];
  const output = await gitBytes(repo, ['diff-tree', ...flags, from, to]);
  // oxlint-disable-next-line no-control-regex
  const entries = output.toString('latin1').matchAll(/:\d+ (\d+) \w+ (\w+) \w\0([^\0]+)\0/g);
  return [...entries].map(([, mode = '', id = '', name]) => {
    const raw = name as RawPath;
    return { path: shown(raw), raw, mode, id };
  });
}

export function withEntries(
  repo: string,
  treeish: string,
  entries: Omit<TreeEntry, 'path'>[],
): Promise<string> {
  return withScratchIndex(async (env) => {
    await git(repo, ['read-tree', treeish], { env });
    const input = joinRaw(entries.map(({ mode, id, raw }) => `${mode} ${id}\t${raw}`));
    await git(repo, ['update-index', '-z', '--index-info'], { env, input });
    return git(repo, ['write-tree'], { env });
  });
}

export function storeBlob(repo: string, content: Uint8Array): Promise<string> {
  return git(repo, ['hash-object', '-w', '--no-filters', '--stdin'], { input: content });
}

/** The tree of `treeish`, with the chosen paths as they are in `source`. */
export async function takeFiles(
  repo: string,
  treeish: string,
  source: string,
  chosen: (path: string) => boolean,
): Promise<string> {
  const entries = (await differences(repo, treeish, source)).filter(({ path }) => chosen(path));
  return withEntries(repo, treeish, entries);
}

/** The tree of `treeish`, with one regular file written or, given null, deleted. */
export async function writeFile(
  repo: string,
  treeish: string,
  path: string,
  content: Uint8Array | null,
): Promise<string> {
  const [id, entries] = await Promise.all([
    storeBlob(repo, content ?? new Uint8Array()),
    treeEntries(repo, treeish),
  ]);
  const raw = rawPathIn(entries, path);
  const isExecutable = entries.some(
    (entry) => entry.raw === raw && entry.mode === MODES.executable,
  );
  const mode = isExecutable ? MODES.executable : MODES.file;
  return withEntries(repo, treeish, [{ raw, mode: content ? mode : '0', id }]);
}

/** Makes the change between two trees again on a third, as a three-way merge. */
export async function replay(
  repo: string,
  { from, to, onto }: { from: string; to: string; onto: string },
): Promise<Patched> {
  // Files that are already as they should be are left out: git cannot delete a file twice.
  const pending = new Set((await differences(repo, onto, to)).map(({ path }) => path));
  const rest = await takeFiles(repo, from, to, (path) => !pending.has(path));
  return apply(repo, onto, await patchBetween(repo, rest, to), ['--3way']);
}
