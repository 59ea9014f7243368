import type { Attachment } from '@/server/domain/reviews/attachment';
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

export async function saveAttachments(
  tx: Store,
  runId: string,
  attachments: Attachment[],
): Promise<void> {
  for (const attachment of attachments) {
    await tx.sql.attachment.create({ data: { ...attachment, runId }, select: { id: true } });
  }
}

export function attachmentsOfRun(store: Store, runId: string): Promise<Attachment[]> {
  return store.sql.attachment.findMany({
    where: { runId },
    orderBy: { id: 'asc' },
    select: { kind: true, name: true, text: true },
  });
}
