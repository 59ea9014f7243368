import type { FileOutcome } from '@/server/domain/reviews/change';
import type { Store } from '@/server/store/database/database';

export async function replaceFiles(
  tx: Store,
  filesByRun: Map<string, FileOutcome[]>,
): Promise<void> {
  await tx.sql.runFile.deleteMany({ where: { runId: { in: [...filesByRun.keys()] } } });
  await tx.sql.runFile.createMany({
    data: [...filesByRun].flatMap(([runId, files]) =>
      files.map(({ path, status, reason }) => ({ runId, path, status, reason })),
    ),
    // Two names that are not valid UTF-8 can decode to the same text.
    skipDuplicates: true,
  });
}

export function filesOfRun(store: Store, runId: string): Promise<FileOutcome[]> {
  return store.sql.runFile.findMany({
    where: { runId },
    orderBy: { path: 'asc' },
    omit: { runId: true },
  });
}
