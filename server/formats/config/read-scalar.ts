import * as z from 'zod';
import { PRIORITIES, SEVERITY_OF } from '@/server/domain/findings/priority';
import { fold, notAChoice, quote } from '@/server/formats/source-file';

/** Why a value was not accepted. */
export class Refusal {
  constructor(readonly message: string) {}
}

const YES = ['true', 'yes', 'on', 'y', '1'];
const NO = ['false', 'no', 'off', 'n', '0'];

/** The value that `text` spells under this schema, or a Refusal. */
export function readScalar(text: string, schema: z.core.$ZodType, path: string): unknown {
  if (schema instanceof z.ZodBoolean) return readBoolean(text.trim(), path);
  if (schema instanceof z.ZodEnum) return readChoice(text.trim(), schema.options.map(String), path);
  if (schema instanceof z.ZodNumber) return readNumber(text.trim(), schema, path);
  const result = z.safeParse(schema, text);
  if (result.success) return result.data;
  if (text.trim() === '') return new Refusal(`${path} cannot be empty.`);
  // A URL is not repeated: it may hold a token.
  if (schema instanceof z.ZodURL) return new Refusal(`${path} must be an http:// or https:// URL.`);
  return new Refusal(`${path}: ${result.error.issues[0]?.message}.`);
}

function readBoolean(text: string, path: string): boolean | Refusal {
  if (YES.includes(text.toLowerCase())) return true;
  if (NO.includes(text.toLowerCase())) return false;
  return new Refusal(notAChoice(path, text, ['true', 'false']));
}

function readChoice(text: string, choices: string[], path: string): string | Refusal {
  if (choices.includes(text.toUpperCase())) return text.toUpperCase();
  const priority = PRIORITIES.find((candidate) => candidate === text.toUpperCase());
  const word = priority ? SEVERITY_OF[priority] : fold(text);
  return (
    choices.find((choice) => fold(choice) === word) ?? new Refusal(notAChoice(path, text, choices))
  );
}

function readNumber(text: string, schema: z.ZodNumber, path: string): number | Refusal {
  const value = numberIn(text, schema);
  if (!Number.isFinite(value)) {
    return new Refusal(`${path} must be a plain number${rangeOf(schema)}, not ${quote(text)}.`);
  }
  if (schema.safeParse(value).success) return value;
  const whole = schema.format === 'safeint';
  const closest = Math.min(
    Math.max(whole ? Math.round(value) : value, schema.minValue ?? -Infinity),
    schema.maxValue ?? Infinity,
  );
  const advice = schema.safeParse(closest).success ? ` The nearest valid value is ${closest}.` : '';
  const kind = whole ? 'a whole number' : 'a number';
  return new Refusal(`${path} must be ${kind}${rangeOf(schema)}, not ${text}.${advice}`);
}

function numberIn(text: string, { maxValue }: z.ZodNumber): number {
  const [, digits, percent] = /^([-+]?[\d_.]+(?:e[-+]?\d+)?) ?(%)?$/i.exec(text) ?? [];
  const value = Number(digits?.replaceAll('_', '') || NaN);
  if (maxValue === 100) {
    const isFraction = !percent && text.includes('.') && value > 0 && value <= 1;
    return isFraction ? Math.round(value * 100) : value;
  }
  if (!percent) return value;
  return maxValue === 1 ? value / 100 : NaN;
}

function rangeOf(schema: z.ZodNumber): string {
  const { minValue, maxValue } = schema;
  if (maxValue !== null && maxValue < Number.MAX_SAFE_INTEGER) {
    return ` from ${minValue} to ${maxValue}`;
  }
  return schema.safeParse(minValue).success ? ` of ${minValue} or more` : ` above ${minValue}`;
}
