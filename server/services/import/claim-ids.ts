import { blocks, type BlockingThresholds } from '@/server/domain/findings/eligibility';
import { FIRST_TASK_NUMBER } from '@/server/domain/findings/task';
import {
  closureOf,
  type DocumentFinding,
  type ReviewDocument,
} from '@/server/domain/reviews/review-document';
import type { Store } from '@/server/store/database/database';
import { raiseCounter, takenReviewKeys } from '@/server/store/import/import-keys';
import { takeReviewKey } from '@/server/store/reviews/reviews';

/** Moves the counters past every id in the files, before any new id is handed out. */
export async function reserveIds(
  tx: Store,
  repositoryId: string,
  documents: ReviewDocument[],
): Promise<void> {
  const highest = new Map<string, number>();
  for (const id of documents.flatMap((document) => [document.id, ...document.generated_tasks])) {
    const [, name, digits] = /^(TASK|REVIEW-(?:test|value|mlflow))-(\d{1,9})$/.exec(id) ?? [];
    if (!name) continue;
    const value = Number(digits) - (name === 'TASK' ? FIRST_TASK_NUMBER - 1 : 0);
    highest.set(name, Math.max(highest.get(name) ?? 0, value));
  }
  for (const [name, value] of highest) await raiseCounter(tx, { repositoryId, name, value });
}

/** Gives each document its own id if that is free, else the next number. */
export async function reviewKeyClaimer(
  tx: Store,
  repositoryId: string,
  documents: ReviewDocument[],
): Promise<(document: ReviewDocument) => Promise<string>> {
  const wanted = documents.map(({ id }) => id);
  const taken = await takenReviewKeys(tx, repositoryId, wanted);
  return async ({ id, review_type }) => {
    if (taken.has(id)) return takeReviewKey(tx, repositoryId, review_type);
    taken.add(id);
    return id;
  };
}

export function withFrontmatter(
  document: ReviewDocument,
  fields: NonNullable<ReviewDocument['extra']['frontmatter']>,
): ReviewDocument {
  const frontmatter = { ...document.extra.frontmatter, ...fields };
  return { ...document, extra: { ...document.extra, frontmatter } };
}

/**
 * Tasks that only the frontmatter lists go to the blocking findings that name none, if they pair
 * off exactly. Otherwise they are returned as `unlinked`.
 */
export function linkTasks(
  { findings, generated_tasks }: ReviewDocument,
  thresholds: BlockingThresholds,
): { taskOf: Map<DocumentFinding, string>; unlinked: string[] } {
  const named = new Set(findings.map((finding) => finding.generated_task));
  const spare = generated_tasks.filter((task) => !named.has(task));
  const wanting = findings.filter(
    (finding) => !finding.generated_task && !closureOf(finding) && blocks(finding, thresholds),
  );
  const pairOff = spare.length === wanting.length;
  const paired = new Map(pairOff ? wanting.map((finding, index) => [finding, spare[index]]) : []);
  const taskOf = new Map<DocumentFinding, string>();
  for (const finding of findings) {
    const task = finding.generated_task ?? paired.get(finding);
    if (task) taskOf.set(finding, task);
  }
  return { taskOf, unlinked: pairOff ? [] : spare };
}
