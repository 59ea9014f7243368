import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { FixpointError, messageOf } from '@/server/domain/errors';
import {
  LARGE_REPORT_BYTES,
  requireReportSize,
  type AttachmentKind,
} from '@/server/domain/reviews/attachment';
import type { ConfigLayer } from '@/server/domain/settings/config';
import { decodeText } from '@/server/formats/decode-text';
import { packReport } from '@/server/formats/packed-report';
import { tell } from '@/server/cli/output';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

export function unreadable(path: string, cause: unknown): FixpointError {
  const why = CAUSES[(cause as NodeJS.ErrnoException).code ?? ''] ?? messageOf(cause);
  return new FixpointError('bad_input', `Cannot read ${path}: ${why}. Check the path.`, { cause });
}

async function readUserFile(path: string): Promise<string> {
  try {
    return decodeText(await readFile(path));
  } catch (cause) {
    throw unreadable(path, cause);
  }
}

/** Refuses by size alone, and gzips a large report as it reads it. */
export async function readReportFile(
  kind: AttachmentKind,
  path: string,
): Promise<{ text: string } | { base64: string }> {
  const size = (await stat(path).catch(() => null))?.size ?? 0;
  requireReportSize(kind, path, size);
  if (size <= LARGE_REPORT_BYTES) return { text: await readUserFile(path) };
  try {
    return { base64: (await packReport(createReadStream(path))).toString('base64') };
  } catch (cause) {
    throw unreadable(path, cause);
  }
}

export async function readConfigFile(path: string): Promise<ConfigLayer> {
  // Most reviews name no such file, and should not wait for its reader to load.
  const { readConfig } = await import('@/server/formats/config/read-config');
  const { layer, warnings } = readConfig(path, await readUserFile(path));
  for (const warning of warnings) tell(`Warning: ${warning}`);
  if (layer) return layer;
  throw new FixpointError(
    'bad_input',
    `${path} has no settings for Fixpoint. Put them under the key code_review_dispatch.`,
  );
}
