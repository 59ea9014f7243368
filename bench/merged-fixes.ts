// Usage: npx tsx bench/merged-fixes.ts [--reasons] REPOSITORY...
// Puts the bug fixes that a project merged before the gates that read a patch without running it.
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { isTestPath } from '@/server/code/tests/test-paths';
import type { ChangedFile } from '@/server/domain/reviews/change';
import { DEFAULT_CONFIG } from '@/server/domain/settings/config';
import { shortCommit } from '@/server/domain/words';
import type { FixJob } from '@/server/fixers/fix-job';
import { examine } from '@/server/fixers/verify/gates/examine';
import { judgeHonesty } from '@/server/fixers/verify/gates/no-cheating';
import { judgeScope } from '@/server/fixers/verify/gates/scope';
import { judgePatch } from '@/server/fixers/verify/gates/valid-patch';
import { readChange } from '@/server/git/changes/read-change';
import { openSnapshot } from '@/server/git/files/snapshot';
import { git } from '@/server/git/run-git';
import { startLauncher } from '@/server/platform/launcher/launcher';
import { modelFinding, tasksFor } from '@/testing/fix-attempts';
import { workContext } from '@/testing/work-context';

const FIXES_EACH = 30;
const SAYS_FIX = /\b(fix(e[sd])?|bug)\b/i;
const NO_BUG =
  /typo|\bdoc|lint|\bci\b|test|build|chore|comment|format|warning|clippy|spelling|example/i;
const SOURCE = /\.([cm]?[jt]sx?|py|go|rs|java)$/;

interface MergedFix {
  base: string;
  head: string;
  subject: string;
  /** The source file that it changes most, where a reviewer is taken to have seen the bug. */
  flagged: ChangedFile;
}

const sizeOf = (file: ChangedFile): number => file.additions + file.deletions;

async function* fixesOf(repo: string): AsyncGenerator<MergedFix> {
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

async function reasonsAgainst(repo: string, { base, head, flagged }: MergedFix): Promise<string[]> {
  const line = Math.max(1, flagged.hunks[0]?.oldStart ?? 1);
  const tasks = tasksFor([modelFinding({ file: flagged.path, lines: [line, line] })]);
  const job: FixJob = {
    reviewed: { base, head: base },
    start: base,
    attempt: 1,
    tasks,
    kept: { patch: new Uint8Array(), tasks: [] },
    unapproved: [],
    dismissed: [],
    earlier: [],
    guidance: null,
    allowances: [],
  };
  const established = openSnapshot(repo, base);
  const patch = await examine(repo, { base, commit: head, established, tasks, guidance: null });
  const rulings = [
    await judgePatch(patch, []),
    await judgeScope(workContext(repo), job, patch),
    await judgeHonesty(patch, DEFAULT_CONFIG),
  ];
  return rulings.flatMap(({ reasons }) => reasons);
}

startLauncher();
const { values, positionals } = parseArgs({
  options: { reasons: { type: 'boolean' } },
  allowPositionals: true,
});
for (const repo of positionals) {
  let [all, passed] = [0, 0];
  for await (const fix of fixesOf(repo)) {
    const reasons = await reasonsAgainst(repo, fix);
    all += 1;
    if (reasons.length === 0) passed += 1;
    else if (values.reasons)
      console.log([`${shortCommit(fix.head)} ${fix.subject}`, ...reasons].join('\n    '));
  }
  const head = shortCommit(await git(repo, ['rev-parse', 'HEAD']));
  console.log(`${basename(repo)} at ${head}: ${passed} of ${all} pass`);
}
