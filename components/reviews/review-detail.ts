import type { Outputs } from '@/components/api/trpc';
import { BUILTIN_MODEL } from '@/server/domain/reviews/review-type';

export type ReviewDetail = Outputs['browse']['review'];

export function modelLabel({ reviewerModel }: { reviewerModel: string }): string {
  return reviewerModel === BUILTIN_MODEL ? 'No model looked' : reviewerModel;
}
