import type { TestRunner, TestStatus } from '@/server/domain/runs/test-results';

/** A test in a runner's own words: not yet bounded, masked or tied to a file of the repository. */
export interface ReportedTest {
  runner: TestRunner;
  /** Empty where it stands for its whole file or unit. */
  name: string;
  status: TestStatus;
  file?: string;
  unit?: string;
  message?: string;
  flaky?: boolean;
  unloaded?: boolean;
}

export const NAME_SEPARATOR = ' > ';
