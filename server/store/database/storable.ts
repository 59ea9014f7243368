import type { Prisma } from '@/server/store/generated/client';

// With the u flag, the surrogate range matches only halves that have lost their partner.
// oxlint-disable-next-line no-control-regex
const UNSTORABLE = /[\0\ud800-\udfff]/gu;

/** Postgres refuses NUL and half a surrogate pair, and both turn up in code and in models' words. */
export function storable<T>(value: T): T {
  if (typeof value === 'string') return value.replace(UNSTORABLE, '\ufffd') as T;
  if (Array.isArray(value)) return value.map(storable) as T;
  if (value && typeof value === 'object' && Object.getPrototypeOf(value) === Object.prototype) {
    const entries = Object.entries(value).map(([key, item]) => [storable(key), storable(item)]);
    return Object.fromEntries(entries) as T;
  }
  return value;
}

/** Prisma's JSON type does not admit interfaces, though their values are JSON. */
export function toJson(value: object): Prisma.InputJsonValue {
  return value as Prisma.InputJsonValue;
}

/** Reads back what `toJson` wrote. */
export function fromJson<T>(value: Prisma.JsonValue): T {
  return value as T;
}
