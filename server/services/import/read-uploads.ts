import { FixpointError } from '@/server/domain/errors';
import type { ReviewDocument } from '@/server/domain/reviews/review-document';
import { RECORD_KEY, recordOf, type ReviewRecord } from '@/server/domain/reviews/review-record';
import { decodeText } from '@/server/formats/decode-text';
import { readReview } from '@/server/formats/review/read/read-review';
import { maskSecrets } from '@/server/formats/secrets';
import { isZip, readZip, type NamedBytes } from '@/server/formats/tree/read-zip';
import { accompaniesReviews } from '@/server/formats/tree/tree-paths';
import { sha256 } from '@/server/platform/hash';
import { storable } from '@/server/store/database/storable';
import type { ImportLog } from './import-log';

export interface ReviewFile {
  name: string;
  hash: string;
  document: ReviewDocument;
  record: ReviewRecord;
}

/** Opens zips, and leaves out what accompanies the reviews in a tree. */
export async function unpackUploads(uploads: NamedBytes[], log: ImportLog): Promise<NamedBytes[]> {
  const files: NamedBytes[][] = [];
  for (const upload of uploads) {
    await log.attempt([upload.name], () => {
      if (isZip(upload.bytes)) files.push(readZip(upload));
      else if (!accompaniesReviews(upload.name)) files.push([upload]);
    });
  }
  if (files.flat().length > 0 || log.errors.length > 0) return files.flat();
  throw new FixpointError('bad_input', 'There is no review to import. Choose a REVIEW-….md file.');
}

async function maskStrings<T>(value: T): Promise<T> {
  if (typeof value === 'string') return (await maskSecrets(value)) as T;
  if (Array.isArray(value)) return (await Promise.all(value.map(maskStrings))) as T;
  if (value === null || typeof value !== 'object') return value;
  const entries = Object.entries(value).map(async ([key, item]) => [key, await maskStrings(item)]);
  return Object.fromEntries(await Promise.all(entries)) as T;
}

/** Reads the files that are not in `known`, the hashes of those imported before. */
export async function readUploads(
  files: NamedBytes[],
  known: Map<string, string>,
  log: ImportLog,
): Promise<ReviewFile[]> {
  const read: ReviewFile[] = [];
  for (const { name, bytes } of files) {
    const hash = sha256(bytes);
    const reviewId = known.get(hash);
    if (reviewId) {
      log.results.push({ file: name, reviewId, outcome: 'unchanged' });
      continue;
    }
    await log.attempt([name], async () => {
      const text = decodeText(bytes);
      const reading = readReview(name, text);
      const hasSecrets = (await maskSecrets(text)) !== text;
      const document = hasSecrets ? await maskStrings(reading.document) : reading.document;
      for (const message of reading.warnings) log.warnings.push({ file: name, message });
      if (hasSecrets) log.warn(name, 'It quotes a secret, which is masked in the stored review.');
      const stored = storable(document);
      const record = recordOf(stored);
      if (!record)
        log.warn(
          name,
          `"${RECORD_KEY}" in its JSON block is not as Fixpoint wrote it, so decisions and history in it are passed over.`,
        );
      read.push({ name, hash, document: stored, record: record ?? {} });
    });
  }
  return read;
}
