import { compareTasks, type AssignableTask } from '@/server/domain/findings/assignments';
import type { DocumentFinding, ReviewDocument } from '@/server/domain/reviews/review-document';

/** The reviews of a branch that nothing has superseded. */
export interface BranchState {
  branch: string;
  commit: string;
  generated: string;
  reviews: ReviewDocument[];
}

export interface BranchTask extends AssignableTask {
  review: ReviewDocument;
  finding: DocumentFinding;
}

export function tasksOf({ reviews }: BranchState): BranchTask[] {
  const tasks = reviews.flatMap((review) =>
    review.findings.flatMap((finding) => {
      const { generated_task: id, priority, file } = finding;
      return id === null ? [] : [{ id, priority, files: file ? [file] : [], review, finding }];
    }),
  );
  return tasks.sort(compareTasks);
}
