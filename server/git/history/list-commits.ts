import { FixpointError } from '@/server/domain/errors';
import { git } from '@/server/git/run-git';

export interface LoggedCommit {
  id: string;
  parent: string;
  /** When it was committed, in seconds. */
  time: number;
  subject: string;
}

/** Blame would lay all that is older than a shallow clone at its first commit. */
export async function requireWholeHistory(repo: string): Promise<void> {
  if ((await git(repo, ['rev-parse', '--is-shallow-repository'])) !== 'true') return;
  throw new FixpointError(
    'bad_input',
    'This is a shallow clone, which lacks the commits that brought its bugs in. ' +
      'Run "git fetch --unshallow" and try again.',
  );
}

/** The newest commits that have exactly one parent, each before its ancestors. */
export async function listCommits(
  repo: string,
  head: string,
  most: number,
): Promise<LoggedCommit[]> {
  const which = ['--no-merges', '--min-parents=1', '--date-order', `--max-count=${most}`];
  const format = ['-z', '--encoding=UTF-8', '--format=%H %P %ct %s'];
  const entries = (await git(repo, ['log', ...which, ...format, head, '--'])).split('\0');
  return entries.filter(Boolean).map((entry) => {
    const [id = '', parent = '', time, ...words] = entry.split(' ');
    return { id, parent, time: Number(time), subject: words.join(' ') };
  });
}

export interface LineCount {
  path: string;
  additions: number;
  deletions: number;
}

/** What each commit changed, with one process however many. A rename counts as a new file. */
export async function countLines(
  repo: string,
  commits: string[],
): Promise<Map<string, LineCount[]>> {
  const flags = ['--stdin', '-r', '-z', '--numstat', '--no-renames', '--no-textconv'];
  const output = await git(repo, ['diff-tree', ...flags], { input: `${commits.join('\n')}\n` });
  const counts = new Map<string, LineCount[]>();
  let files: LineCount[] = [];
  for (const field of output.split('\0').filter(Boolean)) {
    const [, additions, deletions, path] = /^(\S+)\t(\S+)\t(.*)$/s.exec(field) ?? [];
    if (path === undefined) counts.set(field, (files = []));
    else files.push({ path, additions: Number(additions) || 0, deletions: Number(deletions) || 0 });
  }
  return counts;
}

/** The files that each commit changed. It reads no file, so a partial clone fetches none. */
export async function changedPaths(
  repo: string,
  commits: string[],
): Promise<Map<string, string[]>> {
  const flags = ['--stdin', '-r', '-z', '--name-only', '--no-renames'];
  const output = await git(repo, ['diff-tree', ...flags], { input: `${commits.join('\n')}\n` });
  const ids = new Set(commits);
  const paths = new Map<string, string[]>();
  let own: string[] = [];
  for (const field of output.split('\0').filter(Boolean)) {
    if (ids.has(field)) paths.set(field, (own = []));
    else own.push(field);
  }
  return paths;
}
