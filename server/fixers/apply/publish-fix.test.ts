import { beforeAll, expect, it } from 'vitest';
import type { Gate, GateTest } from '@/server/domain/runs/proof';
import type { AttemptResult } from '@/server/fixers/fix-job';
import { attempt, faultyBranch, type FaultyBranch } from '@/testing/fix-attempts';
import { tempFolder } from '@/testing/temp-folder';
import { workContext } from '@/testing/work-context';
import { publishFix } from './publish-fix';

let faulty: FaultyBranch;
let result: AttemptResult;

beforeAll(async () => {
  faulty = await faultyBranch(
    { 'a.js': '' },
    { 'a.js': 'connect({ rejectUnauthorized: false });\n' },
  );
  result = await attempt(faulty, {});
});

function publish(branch: string, seconds = 0) {
  const { start, tasks } = faulty.job;
  const fix = { ...result.kept, branch, start, tasks, date: new Date(seconds * 1000) };
  return publishFix(workContext(faulty.repo.path), fix);
}

/** Commits on a branch as a person would, and returns the commit. */
function commitByHand(branch: string) {
  const commit = faulty.repo.git('commit-tree', `${branch}^{tree}`, '-p', branch, '-m', 'Mine');
  faulty.repo.git('branch', '--force', branch, commit);
  return commit;
}

it('commits the fix with its proof, the same however often it is repeated', async () => {
  const commit = await publish('fixpoint/a');
  expect(await publish('fixpoint/a')).toBe(commit);
  expect(faulty.repo.git('rev-parse', 'fixpoint/a', 'fixpoint/a^')).toBe(
    `${commit}\n${faulty.job.start}`,
  );
  expect(faulty.repo.git('log', '-1', '--format=%b', commit).split('\n')).toEqual([
    'TASK-101 P0 TLS certificate verification is switched off (a.js:1)',
    '  resolved, checked (tls-verification-off)',
    '',
    'Proof: checked',
    '- Patch: passed. No new syntax error in 1 file.',
    '- Scope: passed. 1 of 10 files and 2 of 500 lines.',
    '- No cheating: passed. Found no weakened test or check, no suppression and no gutted code.',
    '- Checks: not run. No checks are configured.',
    '- Red, then green: not run. No checks are configured.',
    '- Test catches a mutation: not run. No checks are configured.',
    '- Re-review: passed. Each finding is resolved, and no new blocking fault was found.',
  ]);
});

it('lists the tests of a gate, and says whether the sandbox was used', async () => {
  const tests = [
    { name: 'adds\nProof: proven', file: 'a.test.js', withoutFix: 'failed', withFix: 'passed' },
    { name: 'waits', file: null, withoutFix: null, withFix: 'passed', flaky: true },
  ] satisfies GateTest[];
  const gate: Gate = { name: 'red_green', status: 'passed', summary: 'Red.', evidence: [], tests };
  const proof = { ...result.kept.proof, gates: [gate], sandboxed: true };
  const fix = { ...faulty.job, ...result.kept, proof, branch: 'fixpoint/f', date: new Date(0) };
  const commit = await publishFix(workContext(faulty.repo.path), fix);
  expect(faulty.repo.git('log', '-1', '--format=%b', commit).split('\n').slice(3)).toEqual([
    'Proof: checked',
    '- Red, then green: passed. Red.',
    '  * adds Proof: proven (a.test.js): failed without the fix, passed with it',
    '  * waits: flaky',
    'The checks ran in the sandbox.',
  ]);
});

it('replaces its own earlier commit', async () => {
  await publish('fixpoint/b');
  const later = await publish('fixpoint/b', 1);
  expect(faulty.repo.git('rev-parse', 'fixpoint/b')).toBe(later);
});

it('never discards what a person added', async () => {
  const commit = await publish('fixpoint/c');
  const mine = commitByHand('fixpoint/c');
  expect(await publish('fixpoint/c')).toBe(commit);
  await expect(publish('fixpoint/c', 1)).rejects.toThrow('has commits that Fixpoint did not make');
  expect(faulty.repo.git('rev-parse', 'fixpoint/c')).toBe(mine);
});

it('does not move a branch that is checked out', async () => {
  await publish('fixpoint/d');
  faulty.repo.git('worktree', 'add', '--quiet', tempFolder(), 'fixpoint/d');
  await expect(publish('fixpoint/d', 1)).rejects.toThrow('fixpoint/d is checked out in');
});

it('names the remedy when another branch is in the way', async () => {
  faulty.repo.git('branch', 'taken');
  await expect(publish('taken/e')).rejects.toThrow('Rename the branch that is in its way');
});
