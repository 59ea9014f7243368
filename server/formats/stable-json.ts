import type { Json } from '@/server/domain/reviews/review-metrics';

/** By code unit, which unlike a locale's order is the same on every machine. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

/** The database does not keep the order of keys, so what is written must not depend on it. */
export function sortKeys(record: Record<string, Json>): Record<string, Json> {
  const entries = Object.entries(record).sort(([a], [b]) => compareText(a, b));
  return Object.fromEntries(entries.map(([key, value]) => [key, sortDeep(value)]));
}

function sortDeep(value: Json): Json {
  if (Array.isArray(value)) return value.map(sortDeep);
  return value !== null && typeof value === 'object' ? sortKeys(value) : value;
}

export function jsonFile(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
