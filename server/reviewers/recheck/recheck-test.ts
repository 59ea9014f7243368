import { openSource } from '@/server/code/code-file';
import { follow, type Patch } from '@/server/code/follow-lines';
import { locateFinding } from '@/server/code/locate-finding';
import { testsIn, type TestCase } from '@/server/code/tests/list-tests';
import { flawOf } from '@/server/reviewers/builtin/test-findings';
import type { Judgement, RecheckTask } from './fault';

function shortcomingOf(test: TestCase, earlier: TestCase): string | null {
  if (test.skip && (test.skip.when === 'always' || test.skip.when !== earlier.skip?.when)) {
    return 'is skipped';
  }
  if (earlier.skip?.when === 'always') return null;
  const isSound = test.assertions.some(({ strength }) => strength === 'specific');
  return isSound ? null : 'still has no assertion that a wrong result would fail';
}

/** A flawed test is mended only by that test, under its old name or a new one, being sound. */
export async function recheckTest(
  patch: Patch,
  rule: string,
  { finding }: RecheckTask,
): Promise<Judgement> {
  const source = finding.file === null ? null : await openSource(patch.before, finding.file);
  const before = source ? await testsIn(source) : [];
  const flawed = before.flatMap((test) => {
    const flaw = flawOf(test);
    return flaw?.rule === rule ? [{ test, lines: flaw.lines }] : [];
  });
  const located = source && (await locateFinding(finding, source, flawed));
  if (!located) {
    const reason = `${rule} does not find this test in the code before the fix.`;
    return { verdict: 'cannot_tell', reason };
  }

  const fixed = await openSource(patch.after, follow(patch, source.path, 1).path);
  const after = fixed ? await testsIn(fixed) : [];
  const renamed = after.filter((test) => !before.some(({ name }) => name === test.name));
  for (const { test } of flawed.filter(({ lines }) => lines[0] === located.lines[0])) {
    const { line } = follow(patch, source.path, test.lines[0]);
    const sameName = after.filter(({ name }) => name === test.name);
    const [successor] = (sameName.length > 0 ? sameName : renamed).toSorted(
      (a, b) => Math.abs(a.lines[0] - line) - Math.abs(b.lines[0] - line),
    );
    const shortcoming = successor ? shortcomingOf(successor, test) : 'was removed, not mended';
    if (shortcoming) {
      const reason = `The test at ${source.path}:${test.lines[0]} ${shortcoming}.`;
      return { verdict: 'not_resolved', reason };
    }
  }
  return { verdict: 'resolved', reason: `The test runs, and ${rule} no longer flags it.` };
}
