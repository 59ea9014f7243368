import { zipSync } from 'fflate';
import { FixpointError } from '@/server/domain/errors';
import { writeReview } from '@/server/formats/review/write/write-review';
import { rootFiles } from '@/server/formats/tree/root-files';
import { reviewFileName } from '@/server/formats/tree/tree-paths';
import type { App } from '@/server/services/app';
import { getRun } from '@/server/store/runs/runs';
import { branchTree } from './branch-tree';
import { exportSarif } from './export-sarif';
import { fileDocuments } from './file-documents';

export interface Download {
  name: string;
  type: string;
  content: string | Uint8Array;
}

/** The earliest time that a zip can hold, so that the same reviews give the same archive. */
const ZIP_TIME = new Date(1980, 0, 2);

export async function downloadReview(app: App, runId: string, type: string): Promise<Download> {
  const run = await getRun(app.db, runId);
  const documents = await fileDocuments(app.db, { runId: { in: [run.id] } });
  const found = documents.find(({ review }) => review.type === type);
  if (!found) throw new FixpointError('not_found', `Run ${runId} has no ${type} review.`);
  return {
    name: reviewFileName(found.document),
    type: 'text/markdown; charset=utf-8',
    content: writeReview(found.document),
  };
}

export async function downloadTree(app: App, runId: string): Promise<Download> {
  const { folder, files } = await branchTree(app, await getRun(app.db, runId));
  const branch = new Map(
    [...files].map(([name, text]) => [`${folder}/${name}`, Buffer.from(text)]),
  );
  const entries = [...branch, ...(await rootFiles(branch))].map(([path, content]) => [
    `reviews/${path}`,
    Buffer.from(content),
  ]);
  return {
    name: `reviews-${folder}.zip`,
    type: 'application/zip',
    content: zipSync(Object.fromEntries(entries), { mtime: ZIP_TIME }),
  };
}

export async function downloadSarif(app: App, runId: string): Promise<Download> {
  const content = await exportSarif(app, runId);
  return { name: `fixpoint-${runId}.sarif`, type: 'application/sarif+json', content };
}
