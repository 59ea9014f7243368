import { timingSafeEqual } from 'node:crypto';
import type * as z from 'zod';
import { sha256 } from '@/server/platform/hash';

/** In constant time. Comparing their hashes hides the secret's length too. */
export function isSameSecret(header: string | string[] | undefined, secret: string): boolean {
  if (typeof header !== 'string') return false;
  return timingSafeEqual(Buffer.from(sha256(header)), Buffer.from(sha256(secret)));
}

/** Null for a body of any other shape. */
export function payloadOf<T>(body: Buffer, schema: z.ZodType<T>): T | null {
  try {
    return schema.parse(JSON.parse(body.toString()));
  } catch {
    return null;
  }
}
