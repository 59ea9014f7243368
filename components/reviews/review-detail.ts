import type { Outputs } from '@/components/api/trpc';
import { BUILTIN_MODEL } from '@/server/domain/reviews/review-type';

export type ReviewDetail = Outputs['browse']['review'];
export type ReviewFinding = ReviewDetail['findings'][number];
export type ShownDiff = Outputs['browse']['diff'];
export type ShownFile = Extract<ShownDiff, { kind: 'available' }>['files'][number];

/** Options for a query on a commit, whose answer never changes. */
export const UNCHANGING = { staleTime: 'static' } as const;

export function fileAnchor(path: string): string {
  return `file-${encodeURIComponent(path)}`;
}

export function modelLabel({ reviewerModel }: { reviewerModel: string }): string {
  return reviewerModel === BUILTIN_MODEL ? 'No model looked' : reviewerModel;
}
