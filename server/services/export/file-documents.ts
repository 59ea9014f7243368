import type { ReviewDocument } from '@/server/domain/reviews/review-document';
import type { Json } from '@/server/domain/reviews/review-metrics';
import type { Store } from '@/server/store/database/database';
import type { Finding } from '@/server/store/findings/findings';
import {
  reviewsWithFindings,
  type ReviewWithFindings,
  type WhichReviews,
} from '@/server/store/reviews/branch-reviews';
import { reviewDocument } from './review-documents';
import { extraWithRecord } from './write-record';

type Merges = Map<string, Json[]>;

const mergeKey = (runId: string, identity: string): string => `${runId} ${identity}`;

function mergesIn(reviews: ReviewWithFindings[]): Merges {
  const merges: Merges = new Map();
  for (const { review, findings } of reviews.toSorted((a, b) =>
    a.review.type.localeCompare(b.review.type),
  )) {
    for (const { filter, key } of findings) {
      if (filter?.kind !== 'duplicate') continue;
      const into = mergeKey(review.runId, filter.ofIdentity);
      const entry = { finding: `${review.key}/${key}`, reason: filter.reason };
      merges.set(into, [...(merges.get(into) ?? []), entry]);
    }
  }
  return merges;
}

/** A file must say what became of a finding, or importing it would raise the finding again. */
function withOutcome(finding: Finding, merges: Merges): Finding {
  const { status, statusReason } = finding;
  const merged = merges.get(mergeKey(finding.runId, finding.identity));
  const extra = {
    ...finding.extra,
    ...(status !== 'open' && { status, status_reason: statusReason }),
    ...(merged && { merged_from: merged }),
  };
  return { ...finding, extra };
}

export interface FileDocument extends ReviewWithFindings {
  document: ReviewDocument;
}

/** The reviews of a branch or of whole runs, as their files hold them. */
export async function fileDocuments(
  store: Store,
  which: Exclude<WhichReviews, { id: unknown }>,
): Promise<FileDocument[]> {
  const reviews = await reviewsWithFindings(store, which);
  const merges = mergesIn(reviews);
  return reviews.map((stored) => {
    const findings = stored.findings.map((finding) => withOutcome(finding, merges));
    return {
      ...stored,
      document: reviewDocument(
        { ...stored.review, extra: extraWithRecord(stored) },
        { ...stored, findings },
      ),
    };
  });
}
