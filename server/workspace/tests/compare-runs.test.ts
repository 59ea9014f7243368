import { expect, it } from 'vitest';
import type { TestResult, TestStatus } from '@/server/domain/runs/test-results';
import type { CheckResult, CheckRun } from '@/server/workspace/checks';
import { compareRuns } from './compare-runs';

const STATUSES: Record<string, TestStatus> = { '+': 'passed', '-': 'failed', '~': 'skipped' };

/** Such as "+a.x -b.y": test x of file a passed, and y of b failed. "!" is a failure with no results. */
function run(text: string): CheckRun {
  const tests = [...text.matchAll(/([-+~])(\w+)\.(\w+)/g)].map(
    ([, mark, file, name]): TestResult => ({
      id: `${file}.${name}`,
      file: file!,
      name: name!,
      status: STATUSES[mark!]!,
      ...(name === 'load' && { unloaded: true }),
    }),
  );
  const check = { line: 'test', passed: !/[-!]/.test(text), tests: text === '!' ? null : tests };
  return { setup: [], checks: [check as CheckResult] };
}

it.each([
  ['+a.x', '-a.x', { broken: ['a.x'] }],
  ['-a.x +a.y', '-a.x +a.y', { old: ['a.x'] }],
  ['-a.x +a.y', '-a.x -a.y', { old: ['a.x'], broken: ['a.y'] }],
  ['-a.x', '-a.x -changed.y', { old: ['a.x'], broken: ['changed.y'] }],
  ['-a.x', '+a.x -b.y', { old: ['b.y'] }],
  ['-a.x +b.y', '-a.x -b.load', { old: ['a.x'], broken: ['b.load'] }],
  ['-a.x +a.y', '-a.x', { old: ['a.x'], vanished: ['a.y'] }],
  ['+a.x +a.y', '+a.x ~a.y', { vanished: ['a.y'] }],
  ['+a.x +b.y', '+a.x +changed.y', { vanished: ['b.y'] }],
  ['+a.at12', '+a.at14', {}],
  ['+changed.x', '+moved.x', {}],
  ['+changed.x +changed.y', '+moved.x', { vanished: ['changed.y'] }],
  ['+a.x', '!', { newlyFailing: ['test'] }],
  ['!', '!', { unjudged: ['test'] }],
  ['-a.x +a.y', '!', { unjudged: ['test'], vanished: ['a.y'] }],
])('from "%s" to "%s" finds %j', (before, after, expected) => {
  const found = Object.entries(compareRuns(run(before), run(after), ['changed', 'moved']))
    .filter(([, items]) => items.length > 0)
    .map(([key, items]) => [key, items.map((item: { id?: string }) => item.id ?? 'test')]);
  expect(Object.fromEntries(found)).toEqual(expected);
});
