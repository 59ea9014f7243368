import * as z from 'zod';
import { expectShape, parseReportJson } from '@/server/formats/report-text';
import { NAME_SEPARATOR, type ReportedTest } from './reported-test';

const optionalText = z
  .string()
  .nullish()
  .transform((text) => text || undefined);

const reportSchema = z.object({
  runner: z.enum(['vitest', 'jest', 'node', 'pytest']),
  tests: z.array(
    z.object({
      names: z.array(z.string()),
      status: z.enum(['passed', 'failed', 'skipped']),
      file: optionalText,
      unit: optionalText,
      message: optionalText,
      flaky: z.boolean().optional(),
      unloaded: z.boolean().optional(),
    }),
  ),
});

/** What our reporters for Vitest, Jest, `node --test` and pytest write. */
export function readHookReport(text: string): ReportedTest[] {
  const { runner, tests } = expectShape(reportSchema, parseReportJson(text));
  return tests.map(({ names, ...test }) => ({ ...test, runner, name: names.join(NAME_SEPARATOR) }));
}
