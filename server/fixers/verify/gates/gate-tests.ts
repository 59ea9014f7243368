import type { Evidence, GateTest } from '@/server/domain/runs/proof';
import {
  nameTests,
  titleOf,
  type TestResult,
  type TestStatus,
} from '@/server/domain/runs/test-results';
import type { CheckResult } from '@/server/workspace/checks';
import type { Ruling } from './gate';

const MOST_TESTS = 20;
const MOST_MESSAGES = 5;

/** Looks a test up among a check's results. */
export function finderIn(
  result: CheckResult | undefined,
): (test: TestResult) => TestResult | undefined {
  const tests = new Map(result?.tests?.map((test) => [test.id, test]));
  return ({ id }) => tests.get(id);
}

export function gateTest(
  { name, file, flaky }: TestResult,
  withoutFix: TestStatus | null,
  withFix: TestStatus | null,
): GateTest {
  return { name, file, withoutFix, withFix, ...(flaky && { flaky }) };
}

export function boundedTests(tests: GateTest[]): GateTest[] {
  const distinct = new Map(tests.map((test) => [JSON.stringify(test), test]));
  return [...distinct.values()].slice(0, MOST_TESTS);
}

export function withTests(ruling: Ruling, tests: GateTest[]): Ruling {
  if (tests.length === 0) return ruling;
  return { ...ruling, gate: { ...ruling.gate, tests: boundedTests(tests) } };
}

export function describeFlakes(tests: Pick<TestResult, 'name' | 'file'>[]): string[] {
  if (tests.length === 0) return [];
  return [`Flaky, having both failed and passed on the same code: ${nameTests(tests)}.`];
}

/** A long output is cut in the middle, where these may be. */
export function messagesOf(when: string, tests: TestResult[]): Evidence[] {
  return tests
    .flatMap(({ message: text, ...test }) =>
      text ? { label: `${when}: ${titleOf(test)} failed`, text } : [],
    )
    .slice(0, MOST_MESSAGES);
}
