import type * as z from 'zod';
import { FixpointError, messageOf } from '@/server/domain/errors';
import { MOST_REPORT_BYTES } from '@/server/domain/reviews/attachment';
import { count } from '@/server/domain/words';

export const MAX_REPORT_CHARACTERS = MOST_REPORT_BYTES.coverage;
const MAX_REPORT_DEPTH = 100;

/** What is wrong with a coverage or SARIF report, before we know which file to blame. */
export class ReportError extends Error {}

/** Runs a reader over a report's text, and gives any complaint the file's name and a remedy. */
export function readReport<T>(
  { name, text, remedy }: { name: string; text: string; remedy: string },
  read: (text: string) => T,
): T {
  try {
    if (text.length > MAX_REPORT_CHARACTERS) {
      throw new ReportError(`it is longer than ${count(MAX_REPORT_CHARACTERS, 'character')}`);
    }
    if (text.trim() === '') throw new ReportError('it is empty');
    return read(text.replace(/^\uFEFF/, ''));
  } catch (cause) {
    if (!(cause instanceof ReportError)) throw cause;
    const message = `${name} cannot be read: ${cause.message.replace(/\.$/, '')}. ${remedy}`;
    throw new FixpointError('bad_input', message, { cause });
  }
}

export function refuseDepth(depth: number): void {
  if (depth > MAX_REPORT_DEPTH) {
    throw new ReportError(`it is nested more than ${MAX_REPORT_DEPTH} levels deep`);
  }
}

function checkJsonDepth(text: string): void {
  let depth = 0;
  let inString = false;
  for (let index = 0; index < text.length; index += 1) {
    const character = text[index];
    if (character === '"') inString = !inString;
    else if (inString) index += character === '\\' ? 1 : 0;
    else if (character === '{' || character === '[') refuseDepth((depth += 1));
    else if (character === '}' || character === ']') depth -= 1;
  }
}

export function parseReportJson(text: string): unknown {
  checkJsonDepth(text);
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    // V8 quotes the text around the fault, which could be a secret.
    const cause = messageOf(error).replace(/, (\.\.\.)?".*/s, '');
    throw new ReportError(`it is not valid JSON (${cause})`);
  }
}

export function expectShape<T>(schema: z.ZodType<T>, value: unknown, within: string[] = []): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new ReportError(
    `at ${[...within, ...(issue?.path ?? [])].join('.') || 'the top'}, ${issue?.message}`,
  );
}
