import type { ReviewDocument } from '@/server/domain/reviews/review-document';
import { writeReview } from '@/server/formats/review/write/write-review';
import type { App } from '@/server/services/app';
import { importReviews } from '@/server/services/import/import-reviews';
import { addRepository } from '@/server/services/repositories/add-repository';
import { TestRepository } from './repository';
import { REFUND_REVIEW } from './review-documents';

/** A file's bytes or text, or the fields in which its review differs from REFUND_REVIEW. */
export type Upload = Uint8Array | string | Partial<ReviewDocument>;

function bytesOf(upload: Upload) {
  if (upload instanceof Uint8Array) return upload;
  const text = typeof upload === 'string' ? upload : writeReview({ ...REFUND_REVIEW, ...upload });
  return Buffer.from(text);
}

export async function importFiles(app: App, repo: TestRepository, files: Record<string, Upload>) {
  const { repository } = await addRepository(app, repo.path);
  return importReviews(app, 'tester', {
    repositoryId: repository.id,
    files: Object.entries(files).map(([name, upload]) => ({ name, bytes: bytesOf(upload) })),
  });
}

export function emptyProject() {
  return new TestRepository({ 'README.md': 'A project.\n' });
}
