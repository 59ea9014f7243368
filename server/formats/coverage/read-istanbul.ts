import * as z from 'zod';
import { expectShape, parseReportJson, ReportError } from '@/server/formats/report-text';
import { recordLine, type Coverage } from './coverage';

function unwrap(key: string): (value: unknown) => unknown {
  return (value) => (value && typeof value === 'object' && Reflect.get(value, key)) || value;
}

const fileSchema = z.object({
  path: z.string().nullish(),
  statementMap: z.record(
    z.string(),
    z.object({ start: z.object({ line: z.int() }), skip: z.boolean().nullish() }),
  ),
  s: z.record(z.string(), z.number().nullable()),
});

// Jest's --json output holds the map under `coverageMap`, and some versions wrap each file in `data`.
const reportSchema = z.preprocess(unwrap('coverageMap'), z.record(z.string(), z.unknown()));

/** As in Istanbul's own reports, a statement counts for the line that it starts on. */
export function readIstanbul(text: string): Coverage {
  const report = parseReportJson(text);
  if (!text.includes('"statementMap"')) {
    throw new ReportError("it is JSON, but not Istanbul's coverage-final.json");
  }
  const coverage: Coverage = new Map();
  for (const [key, entry] of Object.entries(expectShape(reportSchema, report))) {
    // A file at a time, because checking a value copies it.
    const file = expectShape(fileSchema, unwrap('data')(entry), [key]);
    for (const [id, { start, skip }] of Object.entries(file.statementMap)) {
      if (!skip) recordLine(coverage, file.path || key, start.line, Boolean(file.s[id]));
    }
  }
  return coverage;
}
