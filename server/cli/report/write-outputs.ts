import { resolve } from 'node:path';
import { FixpointError, messageOf } from '@/server/domain/errors';
import { writeIfChanged } from '@/server/platform/write-files';
import type { Session } from '@/server/cli/session/session';

export interface OutputOptions {
  out?: string;
  sarifOut?: string;
}

async function writeSarifFile(path: string, sarif: string): Promise<void> {
  try {
    await writeIfChanged(path, sarif);
  } catch (cause) {
    const message = `Cannot write ${path} (${messageOf(cause)}). Choose a file you can write to.`;
    throw new FixpointError('bad_input', message, { cause });
  }
}

async function writeReviews(session: Session, runId: string, out: string): Promise<string[]> {
  const { reviews } = session.api;
  if (session.sharesFiles) return reviews.export.mutate({ runId, out });
  const { files, ...tree } = await reviews.tree.query({ runId });
  const { writeTree } = await import('@/server/services/export/write-tree');
  return writeTree({ ...tree, files: new Map(Object.entries(files)) }, out);
}

/** Writes what `--out` and `--sarif-out` ask for, and returns the files' paths. */
export async function writeOutputs(
  session: Session,
  runId: string,
  { out, sarifOut }: OutputOptions,
): Promise<string[]> {
  const paths = out ? await writeReviews(session, runId, resolve(out)) : [];
  if (!sarifOut) return paths;
  await writeSarifFile(sarifOut, await session.api.reviews.sarif.query({ runId }));
  return [...paths, resolve(sarifOut)];
}
