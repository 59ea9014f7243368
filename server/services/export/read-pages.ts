import { inBatches } from '@/server/domain/collections';
import type { ReviewDocument } from '@/server/domain/reviews/review-document';
import { writeReview } from '@/server/formats/review/write/write-review';
import { nameReviews, overviewFiles, type ReviewHead } from '@/server/formats/tree/branch-files';
import { folderNamer } from '@/server/formats/tree/tree-paths';
import type { App } from '@/server/services/app';
import type { Store } from '@/server/store/database/database';
import { getRepository } from '@/server/store/repositories';
import {
  holdSnapshot,
  reviewedBranches,
  reviewHeads,
  runsWithCarriedFindings,
  type BranchRef,
} from '@/server/store/reviews/branch-reviews';
import { fileDocuments } from './file-documents';
import { reviewHead } from './review-documents';

export const REVIEWS_PER_PAGE = 100;

export interface ListedBranch {
  branch: string;
  folder: string;
  reviews: number;
}

/** Which reviews a page of a branch holds, and the names of their files. */
export type Page = { name: string; runId: string; key: string }[];

/** Contents by name. */
export type PageFiles = Record<string, string>;

export async function listBranches(app: App, repositoryId: string): Promise<ListedBranch[]> {
  await getRepository(app.db, repositoryId);
  const branches = await reviewedBranches(app.db, repositoryId);
  const folderOf = folderNamer(branches.map(({ branch }) => branch));
  return branches.map((reviewed) => ({ ...reviewed, folder: folderOf(reviewed.branch) }));
}

async function documentsOf(store: Store, page: Page): Promise<Map<string, ReviewDocument>> {
  const names = new Map(page.map(({ name, runId, key }) => [`${runId} ${key}`, name]));
  const runIds = [...new Set(page.map(({ runId }) => runId))];
  const documents = new Map<string, ReviewDocument>();
  for (const { review, document } of await fileDocuments(store, { runId: { in: runIds } })) {
    const name = names.get(`${review.runId} ${review.key}`);
    if (name) documents.set(name, document);
  }
  return documents;
}

function filesOf(documents: Map<string, ReviewDocument>): PageFiles {
  return Object.fromEntries([...documents].map(([name, review]) => [name, writeReview(review)]));
}

async function openBranch(
  tx: Store,
  place: BranchRef,
): Promise<{ heads: ReviewHead[]; documents: Map<string, ReviewDocument>; later: Page[] }> {
  await holdSnapshot(tx);
  const stored = await reviewHeads(tx, place);
  const heads = stored.map((review) => ({ ...reviewHead(review), runId: review.runId }));
  const named = [...nameReviews(heads)].map(([name, { runId, id }]) => ({ name, runId, key: id }));
  // The summary and the assignments need the reviews that hold carried findings.
  const holding = new Set(await runsWithCarriedFindings(tx, place));
  const isFirst = ({ runId }: Page[number], index: number): boolean =>
    index < REVIEWS_PER_PAGE || holding.has(runId);
  const first = named.filter(isFirst);
  const later = [
    ...inBatches(
      named.filter((entry, index) => !isFirst(entry, index)),
      REVIEWS_PER_PAGE,
    ),
  ];
  return { heads, documents: await documentsOf(tx, first), later };
}

/** The page with a branch's current reviews and its summary, and the pages that remain. */
export async function readFirstPage(
  app: App,
  place: BranchRef,
): Promise<{ files: PageFiles; later: Page[] }> {
  const { heads, documents, later } = await app.db.transaction((tx) => openBranch(tx, place));
  const overview = overviewFiles(heads, [...documents.values()]);
  return { files: { ...filesOf(documents), ...Object.fromEntries(overview) }, later };
}

export async function readPage(app: App, page: Page): Promise<PageFiles> {
  return filesOf(await documentsOf(app.db, page));
}
