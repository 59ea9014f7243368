import { isTestPath } from '@/server/code/tests/test-paths';
import type { ChangedFile } from '@/server/domain/reviews/change';
import { DEFAULT_CONFIG } from '@/server/domain/settings/config';
import { examine } from '@/server/fixers/verify/gates/examine';
import { partPatch } from '@/server/fixers/verify/gates/without-fix';
import { readChange } from '@/server/git/changes/read-change';
import { openSnapshot } from '@/server/git/files/snapshot';
import { git } from '@/server/git/run-git';

const FIXES_EACH = 30;
const SAYS_FIX = /\b(fix(e[sd])?|bug)\b/i;
const NO_BUG =
  /typo|\bdoc|lint|\bci\b|test|build|chore|comment|format|warning|clippy|spelling|example/i;
const SOURCE = /\.([cm]?[jt]sx?|py|go|rs|java)$/;

export interface MergedFix {
  base: string;
  head: string;
  subject: string;
  /** The source file that it changes most, where a reviewer is taken to have seen the bug. */
  flagged: ChangedFile;
}

const sizeOf = (file: ChangedFile): number => file.additions + file.deletions;

/** The newest commits that say they fix a bug, and are within the default size limits. */
export async function* fixesOf(repo: string): AsyncGenerator<MergedFix> {
  const { max_file_changes, max_line_changes } = DEFAULT_CONFIG.scope_check;
  const log = await git(repo, ['log', '--no-merges', '--min-parents=1', '--format=%H %P %s']);
  let found = 0;
  for (const line of log.split('\n')) {
    const [head = '', base = '', ...words] = line.split(' ');
    const subject = words.join(' ');
    if (!SAYS_FIX.test(subject) || NO_BUG.test(subject)) continue;
    const { files } = await readChange(repo, { base, head });
    const lines = files.reduce((sum, file) => sum + sizeOf(file), 0);
    const [flagged] = files
      .filter(({ path, kind }) => kind === 'modified' && SOURCE.test(path) && !isTestPath(path))
      .sort((a, b) => sizeOf(b) - sizeOf(a));
    if (!flagged || files.length > max_file_changes || lines > max_line_changes) continue;
    yield { base, head, subject, flagged };
    if ((found += 1) === FIXES_EACH) return;
  }
}

export async function bringsTest(repo: string, { base, head }: MergedFix): Promise<boolean> {
  const nothing = { tasks: [], guidance: null, established: openSnapshot(repo, base) };
  return (
    (await partPatch(await examine(repo, { base, commit: head, ...nothing }))).tests.length > 0
  );
}
