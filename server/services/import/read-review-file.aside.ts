import { decodeText } from '@/server/formats/decode-text';
import { readReview } from '@/server/formats/review/read/read-review';
import { maskSecrets } from '@/server/formats/secrets';
import type { NamedBytes } from '@/server/formats/tree/read-zip';
import { aside } from '@/server/platform/aside/aside';
import { storable } from '@/server/store/database/storable';

async function maskStrings<T>(value: T): Promise<T> {
  if (typeof value === 'string') return (await maskSecrets(value)) as T;
  if (Array.isArray(value)) return (await Promise.all(value.map(maskStrings))) as T;
  if (value === null || typeof value !== 'object') return value;
  const entries = Object.entries(value).map(async ([key, item]) => [key, await maskStrings(item)]);
  return Object.fromEntries(await Promise.all(entries)) as T;
}

/** Gives the review as it is to be stored. */
export const readReviewFile = aside(
  'server/services/import/read-review-file.aside.ts',
  async ({ name, bytes }: NamedBytes) => {
    const text = decodeText(bytes);
    const { document, warnings } = readReview(name, text);
    const hasSecrets = (await maskSecrets(text)) !== text;
    const masked = hasSecrets ? await maskStrings(document) : document;
    return { document: storable(masked), warnings, hasSecrets };
  },
);
