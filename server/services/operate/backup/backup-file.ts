import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { rename, rm, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { FixpointError, messageOf } from '@/server/domain/errors';
import { damagedBackup, decodeBackup, notABackup } from '@/server/formats/backup-lines';

const CHUNK_BYTES = 256 * 1024;

function explainReadFailure(file: string, cause: unknown, anyRead: boolean): FixpointError {
  if ((cause as NodeJS.ErrnoException).syscall) {
    const message = `Cannot read ${file} (${messageOf(cause)}). Check the path.`;
    return new FixpointError('bad_input', message, { cause });
  }
  const isGzip = anyRead || messageOf(cause) !== 'incorrect header check';
  return isGzip ? damagedBackup(file, messageOf(cause)) : notABackup(file);
}

/** The checksum that gzip ends with covers every byte. */
async function* unzip(file: string): AsyncGenerator<Buffer> {
  const source = createReadStream(file);
  const gunzip = createGunzip({ chunkSize: CHUNK_BYTES });
  try {
    yield* source.on('error', (error) => gunzip.destroy(error)).pipe(gunzip);
  } catch (cause) {
    throw explainReadFailure(file, cause, gunzip.bytesWritten > 2);
  } finally {
    source.destroy();
  }
}

export function readBackupFile(file: string): ReturnType<typeof decodeBackup> {
  return decodeBackup(file, unzip(file));
}

async function mayReplace(file: string): Promise<boolean> {
  if (!existsSync(file)) return true;
  const stats = await stat(file);
  if (!stats.isFile()) return false;
  if (stats.size === 0) return true;
  const bytes = unzip(file);
  const header = await decodeBackup(file, bytes).catch(() => null);
  await bytes.return(null);
  return header !== null;
}

/** The file appears whole or not at all, and only ever takes the place of another backup. */
export async function writeBackupFile(file: string, lines: AsyncIterable<string>): Promise<void> {
  if (!(await mayReplace(file))) {
    const message = `${file} exists and is not a backup, so it was left alone. Choose another name.`;
    throw new FixpointError('bad_input', message);
  }
  const draft = `${file}.${process.pid}-${Date.now()}.partial`;
  try {
    const sink = createWriteStream(draft, { flags: 'wx', mode: 0o600, flush: true });
    await pipeline(lines, createGzip({ level: 3 }), sink);
    await rename(draft, file);
  } catch (cause) {
    if (!(cause as NodeJS.ErrnoException).syscall) throw cause;
    const message = `Cannot write ${file} (${messageOf(cause)}). Choose a folder that you can write to and that has room.`;
    throw new FixpointError('bad_input', message, { cause });
  } finally {
    await rm(draft, { force: true }).catch(() => {});
  }
}
