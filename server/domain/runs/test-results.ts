export type TestStatus = 'passed' | 'failed' | 'skipped';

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
}

export function countTests(tests: TestResult[]): Record<TestStatus, number> {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  for (const { status } of tests) counts[status] += 1;
  return counts;
}
