import { compareReviews, type ReviewDocument } from '@/server/domain/reviews/review-document';
import { recordOf } from '@/server/domain/reviews/review-record';
import { REVIEW_TYPES } from '@/server/domain/reviews/review-type';
import { writeReview } from '@/server/formats/review/write/write-review';
import {
  ASSIGNMENTS_FILE,
  earlierReviewFileName,
  reviewFileName,
  SUMMARY_FILE,
  type TreeFiles,
} from './tree-paths';
import { writeAssignments } from './write-assignments';
import { writeSummary } from './write-summary';

/** What decides the name of a review's file, and its part in the branch's summary. */
export type ReviewHead = Pick<
  ReviewDocument,
  'id' | 'review_type' | 'status' | 'branch' | 'commit' | 'created' | 'updated'
>;

const isSuperseded = (review: ReviewHead): number => Number(review.status === 'superseded');

function currentFirst<Head extends ReviewHead>(reviews: Head[]): Head[] {
  return reviews.toSorted((a, b) => isSuperseded(a) - isSuperseded(b) || compareReviews(b, a));
}

/** A branch's reviews by the names of their files: the current ones first, then the newest. */
export function nameReviews<Head extends ReviewHead>(reviews: Head[]): Map<string, Head> {
  const named = new Map<string, Head>();
  for (const review of currentFirst(reviews)) {
    const name = reviewFileName(review);
    named.set(named.has(name) ? earlierReviewFileName(review) : name, review);
  }
  return named;
}

/** A superseded review counts only for its findings that were carried forward. */
function standingPart(review: ReviewDocument): ReviewDocument[] {
  if (!isSuperseded(review)) return [review];
  const records = recordOf(review)?.findings ?? {};
  const findings = review.findings.filter(({ id }) => records[id]?.carried);
  return findings.length > 0 ? [{ ...review, findings }] : [];
}

/** A branch's summary and assignments. `documents` must include all that hold current findings. */
export function overviewFiles(heads: ReviewHead[], documents: ReviewDocument[]): TreeFiles {
  const [newest] = currentFirst(heads);
  if (!newest) return new Map();
  const current = currentFirst(documents.flatMap(standingPart));
  const state = {
    branch: newest.branch,
    commit: newest.commit,
    generated: heads.reduce((time, { updated }) => (updated > time ? updated : time), ''),
    reviews: REVIEW_TYPES.flatMap((type) =>
      current.filter((review) => review.review_type === type),
    ),
  };
  return new Map([
    [SUMMARY_FILE, writeSummary(state)],
    [ASSIGNMENTS_FILE, writeAssignments(state)],
  ]);
}

/** A branch's folder. It depends on the reviews alone, so it is the same wherever it is written. */
export function branchFiles(reviews: ReviewDocument[]): TreeFiles {
  const files: TreeFiles = new Map();
  for (const [name, review] of nameReviews(reviews)) files.set(name, writeReview(review));
  return new Map([...files, ...overviewFiles(reviews, reviews)]);
}
