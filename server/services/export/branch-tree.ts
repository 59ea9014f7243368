import { branchFiles } from '@/server/formats/tree/branch-files';
import { folderNamer, type TreeFiles } from '@/server/formats/tree/tree-paths';
import type { App } from '@/server/services/app';
import { reviewedBranches } from '@/server/store/reviews/branch-reviews';
import type { Run } from '@/server/store/runs/runs';
import { fileDocuments } from './file-documents';

export interface BranchTree {
  branch: string;
  folder: string;
  files: TreeFiles;
}

/** The folder of a run's branch: every review it has had, so that superseded ones say so. */
export async function branchTree(app: App, run: Run): Promise<BranchTree> {
  const { repositoryId, branch } = run;
  const documents = await app.db.transaction((tx) => fileDocuments(tx, { repositoryId, branch }));
  const branches = await reviewedBranches(app.db, repositoryId);
  return {
    branch,
    folder: folderNamer(branches.map((reviewed) => reviewed.branch))(branch),
    files: branchFiles(documents.map(({ document }) => document)),
  };
}
