import type { FindingDraft, LineRange } from '@/server/domain/findings/finding';

const FILLER = new Set(
  'a an and are as at be by can for from has in is it no not of on or that the this to when with'.split(
    ' ',
  ),
);
const STEM_LETTERS = 6;

function stems(text: string): Set<string> {
  const words = text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
  const telling = words.filter((word) => !FILLER.has(word));
  return new Set(telling.map((word) => word.replace(/s$/, '').slice(0, STEM_LETTERS)));
}

/** The share of their words that two texts have in common, from 0 to 1. */
export function likeness(a: string, b: string): number {
  const [ours, theirs] = [stems(a), stems(b)];
  const shared = [...ours].filter((stem) => theirs.has(stem)).length;
  return shared === 0 ? 0 : (2 * shared) / (ours.size + theirs.size);
}

export function overlap(a: LineRange | null, b: LineRange | null): boolean {
  return a !== null && b !== null && a[0] <= b[1] && b[0] <= a[1];
}

/** Whether two findings on the same code describe one fault. */
export function describeOneFault(a: FindingDraft, b: FindingDraft): boolean {
  const titles = likeness(a.title, b.title);
  if (a.category !== b.category) return titles >= 0.7;
  return titles >= 0.3 || likeness(a.description, b.description) >= 0.4;
}
