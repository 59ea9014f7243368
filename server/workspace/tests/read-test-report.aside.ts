import { ReportError } from '@/server/formats/report-text';
import { readCargoOutput } from '@/server/formats/test-reports/read-cargo-output';
import { readGoEvents } from '@/server/formats/test-reports/read-go-events';
import { readHookReport } from '@/server/formats/test-reports/read-hook-report';
import { readJunit } from '@/server/formats/test-reports/read-junit';
import type { ReportedTest } from '@/server/formats/test-reports/reported-test';
import { aside } from '@/server/platform/aside/aside';

const READERS = {
  hook: readHookReport,
  go: readGoEvents,
  cargo: readCargoOutput,
  junit: readJunit,
  surefire: (xml: string): ReportedTest[] =>
    readJunit(xml).map((test) => ({ ...test, runner: 'maven' })),
};

export type ReportFormat = keyof typeof READERS;

/** Its tests are null where the report cannot be read. The cause may quote it, and is not masked. */
export const readTestReport = aside(
  'server/workspace/tests/read-test-report.aside.ts',
  ({
    format,
    bytes,
  }: {
    format: ReportFormat;
    bytes: Buffer;
  }): { tests: ReportedTest[] | null } => {
    try {
      return { tests: READERS[format](bytes.toString().replace(/^\uFEFF/, '')) };
    } catch (error) {
      if (error instanceof ReportError) return { tests: null };
      throw error;
    }
  },
);
