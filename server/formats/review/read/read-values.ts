import type { LineRange } from '@/server/domain/findings/finding';
import {
  PRIORITIES,
  PRIORITY_OF,
  SEVERITIES,
  type Priority,
} from '@/server/domain/findings/priority';

// Each function returns null for text that does not say what it is asked for.

/** `P1`, `high`, or both when they agree: `P1 (High)`. */
export function readPriority(text: string): Priority | null {
  const words = text.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const meanings = words
    .filter((word) => word !== 'priority' && word !== 'severity')
    .map((word) => {
      const severity = SEVERITIES.find((choice) => choice === word);
      if (severity) return PRIORITY_OF[severity];
      return PRIORITIES.find((choice) => [`p${word}`, word].includes(choice.toLowerCase()));
    });
  return (new Set(meanings).size === 1 && meanings[0]) || null;
}

/** `92`, `92%` or `0.92`. A bare `1` could be 1% or 100%. */
export function readConfidence(text: string): number | null {
  const [, digits, percent] = /^(\d*[.,]?\d+)\s?(%|\/ ?100)?$/.exec(text.trim()) ?? [];
  if (!digits || (digits === '1' && !percent)) return null;
  const value = Number(digits.replace(',', '.'));
  const percentage = !percent && value <= 1 ? Number((value * 100).toFixed(6)) : value;
  // Rounded down, so that 79.6 does not pass a threshold of 80.
  return percentage <= 100 ? Math.floor(percentage) : null;
}

const RANGE = String.raw`L?(\d{1,9})(?: ?(?:[-‐‑‒–—−]|\.\.|to) ?L?(\d{1,9}))?`;
const LINES = new RegExp(String.raw`^(?:lines? )?${RANGE}$`, 'i');
const LOCATION = new RegExp(String.raw`(?:: ?|#|,? \(?lines? )${RANGE}(?::\d+)?\)?$`, 'i');
const FURTHER_RANGES = /(?<=\d)(?:, ?L?\d{1,9}(?:[-–]L?\d{1,9})?){1,50}$/;

export function readLines(text: string): LineRange | null {
  const [, first, last = first] = LINES.exec(text.trim().replace(FURTHER_RANGES, '')) ?? [];
  return first ? [Number(first), Number(last)] : null;
}

/** `a.ts:45-52`, `a.ts#L45-L52`, `a.ts (lines 45–52)`, `a.ts:45:7` or `a.ts`. */
export function readLocation(text: string): { file: string; lines: LineRange | null } {
  const firstRange = text.replace(FURTHER_RANGES, '');
  const match = LOCATION.exec(firstRange);
  if (!match?.index) return { file: text, lines: null };
  const [, first, last = first] = match;
  return { file: firstRange.slice(0, match.index), lines: [Number(first), Number(last)] };
}

export function hasFurtherRanges(text: string): boolean {
  return FURTHER_RANGES.test(text);
}

/** `F-001` from `f-1`, `F001` or `1`. Another scheme, such as `SEC-4`, is kept. */
export function readFindingId(text: string): string | null {
  const [, number] = /^(?:F[-–‑_ ]?)?(\d{1,9})$/i.exec(text.trim()) ?? [];
  if (number) return `F-${number.padStart(3, '0')}`;
  return /^[A-Za-z][\w.-]{0,63}$/.test(text) && /\d/.test(text) ? text : null;
}

/** The id that `text` starts with; `(Not generated - P2)` and `none` have none. */
export function readTaskId(text: string): string | null {
  const [, id = ''] = /^[\s`*[#]*([A-Za-z\d][\w.–‑-]{0,63})/.exec(text) ?? [];
  if (!/\d/.test(id) || /^P\d$/i.test(id)) return null;
  return id.replace(/^task[–‑_-]?/i, 'TASK-').replace(/\.+$/, '');
}
