import { setImmediate as nextTurn } from 'node:timers/promises';
import { FixpointError } from '@/server/domain/errors';
import type { ReviewDocument } from '@/server/domain/reviews/review-document';
import { RECORD_KEY, recordOf, type ReviewRecord } from '@/server/domain/reviews/review-record';
import { isZip, type NamedBytes } from '@/server/formats/tree/read-zip';
import { accompaniesReviews } from '@/server/formats/tree/tree-paths';
import { sha256 } from '@/server/platform/hash';
import type { ImportLog } from './import-log';
import { readReviewFile } from './read-review-file.aside';
import { unzip } from './unzip.aside';

export interface ReviewFile {
  name: string;
  hash: string;
  document: ReviewDocument;
  record: ReviewRecord;
}

/** About how many times its size a zip of reviews unpacks to. */
const ZIP_GROWTH = 5;

/** Opens zips, and leaves out what accompanies the reviews in a tree. */
export async function unpackUploads(uploads: NamedBytes[], log: ImportLog): Promise<NamedBytes[]> {
  const files: NamedBytes[][] = [];
  for (const upload of uploads) {
    await log.attempt([upload.name], async () => {
      const bytes = upload.bytes.length * ZIP_GROWTH;
      if (isZip(upload.bytes)) files.push((await unzip(upload, { bytes })).files);
      else if (!accompaniesReviews(upload.name)) files.push([upload]);
    });
  }
  if (files.flat().length > 0 || log.errors.length > 0) return files.flat();
  throw new FixpointError('bad_input', 'There is no review to import. Choose a REVIEW-….md file.');
}

/** Reads the files that are not in `known`, the hashes of those imported before. */
export async function readUploads(
  files: NamedBytes[],
  known: Map<string, string>,
  log: ImportLog,
): Promise<ReviewFile[]> {
  const read: ReviewFile[] = [];
  for (const { name, bytes } of files) {
    await nextTurn();
    const hash = sha256(bytes);
    const reviewId = known.get(hash);
    if (reviewId) {
      log.results.push({ file: name, reviewId, outcome: 'unchanged' });
      continue;
    }
    await log.attempt([name], async () => {
      const { document, warnings, hasSecrets } = await readReviewFile(
        { name, bytes },
        { bytes: bytes.length },
      );
      for (const message of warnings) log.warnings.push({ file: name, message });
      if (hasSecrets) log.warn(name, 'It quotes a secret, which is masked in the stored review.');
      const record = recordOf(document);
      if (!record)
        log.warn(
          name,
          `"${RECORD_KEY}" in its JSON block is not as Fixpoint wrote it, so decisions and history in it are passed over.`,
        );
      read.push({ name, hash, document, record: record ?? {} });
    });
  }
  return read;
}
