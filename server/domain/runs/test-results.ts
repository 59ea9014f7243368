import { count, listed } from '@/server/domain/words';

export type TestStatus = 'passed' | 'failed' | 'skipped';

/** `junit` is any program that wrote JUnit XML. */
export type TestRunner = 'vitest' | 'jest' | 'node' | 'pytest' | 'go' | 'cargo' | 'maven' | 'junit';

/** One test, as its runner reported it. */
export interface TestResult {
  /** The same in every worktree of the repository, and unique within one check. */
  id: string;
  /** With the names of the suites around it. */
  name: string;
  /** From the repository's root. Null where the runner does not say. */
  file: string | null;
  status: TestStatus;
  /** Why it failed: bounded, with secrets masked. */
  message?: string;
  /** It failed, and then passed on the same code. Its status is `passed`. */
  flaky?: true;
  runner?: TestRunner;
  /** The package, class, program or project that its runner knows it by. */
  unit?: string;
  /** It stands for a whole file, suite or package that failed to load, build or finish. */
  unloaded?: true;
}

export function countTests(tests: TestResult[]): Record<TestStatus, number> {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  for (const { status } of tests) counts[status] += 1;
  return counts;
}

/** Such as "12 tests passed, 1 failed, 2 skipped". */
export function describeCounts(tests: TestResult[]): string {
  const { passed, failed, skipped } = countTests(tests);
  return [
    `${count(passed, 'test')} passed`,
    ...(failed > 0 ? [`${failed.toLocaleString('en-US')} failed`] : []),
    ...(skipped > 0 ? [`${skipped.toLocaleString('en-US')} skipped`] : []),
  ].join(', ');
}

export function isFailed({ status }: TestResult): boolean {
  return status === 'failed';
}

/** Such as "adds tax (test/cart.test.js)". */
export function titleOf({ name, file }: Pick<TestResult, 'name' | 'file'>): string {
  return file === null || name.includes(file) ? name : `${name} (${file})`;
}

const MOST_NAMED = 3;

/** Such as "adds (a.test.js), rounds (a.test.js), totals (b.test.js) and 4 more". */
export function nameTests(tests: Pick<TestResult, 'name' | 'file'>[]): string {
  const more = tests.length - MOST_NAMED;
  return listed([
    ...tests.slice(0, MOST_NAMED).map(titleOf),
    ...(more > 0 ? [`${more} more`] : []),
  ]);
}
