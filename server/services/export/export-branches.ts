import { inBatches } from '@/server/domain/collections';
import { isReviewFile } from '@/server/formats/tree/tree-paths';
import type { ListedBranch, Page, PageFiles } from './read-pages';
import { writeBranch, writeRootFiles, writingTo } from './write-tree';

const BRANCHES_AT_ONCE = 4;

/** The reviews come through these calls, so that the server may be on another machine. */
export interface BranchExport {
  branches: ListedBranch[];
  out: string;
  readFirstPage(branch: string): Promise<{ files: PageFiles; later: Page[] }>;
  readPage(page: Page): Promise<PageFiles>;
  onWritten(reviews: number): void;
  onIndexing(): void;
}

async function exportBranch(job: BranchExport, { branch, folder }: ListedBranch): Promise<void> {
  async function write(files: PageFiles): Promise<void> {
    await writeBranch({ branch, folder, files: new Map(Object.entries(files)) }, job.out);
    job.onWritten(Object.keys(files).filter(isReviewFile).length);
  }
  const { files, later } = await job.readFirstPage(branch);
  await write(files);
  for (const page of later) await write(await job.readPage(page));
}

/** Writes branches a page at a time, however long they are, and then one index over them all. */
export function exportBranches(job: BranchExport): Promise<void> {
  return writingTo(job.out, async () => {
    for (const batch of inBatches(job.branches, BRANCHES_AT_ONCE)) {
      await Promise.all(batch.map((branch) => exportBranch(job, branch)));
    }
    job.onIndexing();
    await writeRootFiles(job.out);
  });
}
