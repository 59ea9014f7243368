import { compareTasks, type AssignableTask } from '@/server/domain/findings/assignments';
import {
  closureOf,
  type DocumentFinding,
  type ReviewDocument,
} from '@/server/domain/reviews/review-document';
import { recordOf } from '@/server/domain/reviews/review-record';

/** A branch's current findings, in the reviews that hold them. */
export interface BranchState {
  branch: string;
  commit: string;
  generated: string;
  reviews: ReviewDocument[];
}

export interface BranchTask extends AssignableTask {
  review: ReviewDocument;
  finding: DocumentFinding;
  isOpen: boolean;
}

export function tasksOf({ reviews }: BranchState): BranchTask[] {
  const tasks = reviews.flatMap((review) => {
    const records = recordOf(review)?.findings ?? {};
    return review.findings.flatMap((finding) => {
      const { generated_task: id, priority } = finding;
      const { carried, task_cancelled } = records[finding.id] ?? {};
      const { file } = carried ?? finding;
      const isOpen = closureOf(finding) === null && !task_cancelled;
      return id === null
        ? []
        : [{ id, priority, files: file ? [file] : [], review, finding, isOpen }];
    });
  });
  return tasks.sort(compareTasks);
}
