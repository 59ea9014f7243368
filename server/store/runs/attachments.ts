import type { Attachment } from '@/server/domain/reviews/attachment';
import { packReport } from '@/server/formats/packed-report';
import type { Database, Store } from '@/server/store/database/database';

/** The embedded database answers nobody else while it reads or writes one. */
const PART_BYTES = 256 * 1024;

async function saveParts(db: Database, attachmentId: string, report: Attachment): Promise<void> {
  const gzip = 'gzip' in report ? report.gzip : await packReport([report.text]);
  for (let number = 0; number * PART_BYTES < gzip.length; number += 1) {
    const bytes = new Uint8Array(gzip.subarray(number * PART_BYTES, (number + 1) * PART_BYTES));
    await db.sql.attachmentPart.createMany({ data: { attachmentId, number, bytes } });
  }
}

/**
 * A transaction that makes a run with attachments. They are stored before it begins, a part at a
 * time, so that no message and no transaction grows with their size.
 */
export async function withAttachments<Run extends { id: string }>(
  db: Database,
  attachments: Attachment[],
  makeRun: (tx: Store) => Promise<Run>,
): Promise<Run> {
  if (attachments.length === 0) return db.transaction(makeRun);
  const ids: string[] = [];
  const loose = { id: { in: ids }, runId: null };
  try {
    for (const report of attachments) {
      const { id } = await db.sql.attachment.create({
        data: { kind: report.kind, name: report.name },
      });
      ids.push(id);
      await saveParts(db, id, report);
    }
    return await db.transaction(async (tx) => {
      const run = await makeRun(tx);
      await tx.sql.attachment.updateMany({ where: loose, data: { runId: run.id } });
      return run;
    });
  } catch (error) {
    // If this fails too, they are pruned later.
    await db.sql.attachment.deleteMany({ where: loose }).catch(() => {});
    throw error;
  }
}

async function readParts(store: Store, attachmentId: string): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  for (;;) {
    const part = await store.sql.attachmentPart.findUnique({
      where: { attachmentId_number: { attachmentId, number: parts.length } },
    });
    if (!part) return Buffer.concat(parts);
    parts.push(part.bytes);
  }
}

export async function attachmentsOfRun(store: Store, runId: string): Promise<Attachment[]> {
  const rows = await store.sql.attachment.findMany({ where: { runId }, orderBy: { id: 'asc' } });
  const attachments: Attachment[] = [];
  for (const { id, kind, name, text } of rows) {
    const content = text === null ? { gzip: await readParts(store, id) } : { text };
    attachments.push({ kind, name, ...content });
  }
  return attachments;
}
