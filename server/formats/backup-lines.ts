import { StringDecoder } from 'node:string_decoder';
import { FixpointError } from '@/server/domain/errors';
import {
  BACKUP_FORMAT,
  BACKUP_VERSION,
  backupEntrySchema,
  backupHeaderSchema,
  type BackupEntry,
  type BackupHeader,
} from '@/server/domain/operate/backup';
import { parseFields } from './loose-json';

const OPENING = `{"format":"${BACKUP_FORMAT}"`;

function endLine(entries: number): string {
  return JSON.stringify({ kind: 'end', entries });
}

/** JSON lines: the header, the entries, and a last line without which the backup is incomplete. */
export async function* encodeBackup(
  origin: Omit<BackupHeader, 'format' | 'version'>,
  entries: AsyncIterable<BackupEntry> | BackupEntry[],
): AsyncGenerator<string> {
  yield `${JSON.stringify({ format: BACKUP_FORMAT, version: BACKUP_VERSION, ...origin })}\n`;
  let written = 0;
  for await (const entry of entries) {
    written += 1;
    yield `${JSON.stringify(entry)}\n`;
  }
  yield `${endLine(written)}\n`;
}

export function notABackup(name: string): FixpointError {
  const message = `${name} is not a Fixpoint backup. Name a file that "fixpoint backup" wrote.`;
  return new FixpointError('bad_input', message);
}

export function damagedBackup(name: string, why: string): FixpointError {
  const message = `${name} is damaged: ${why}. Nothing was changed. Use another copy of it.`;
  return new FixpointError('bad_input', message);
}

async function* linesOf(name: string, bytes: AsyncIterable<Buffer>): AsyncGenerator<string> {
  const decoder = new StringDecoder('utf8');
  let start = '';
  let line = '';
  for await (const chunk of bytes) {
    const text = decoder.write(chunk);
    // Another kind of file may have no line end for gigabytes.
    start += text.slice(0, OPENING.length - start.length);
    if (!OPENING.startsWith(start)) throw notABackup(name);
    const [first = '', ...others] = text.split('\n');
    line += first;
    for (const next of others) {
      yield line;
      line = next;
    }
  }
  if (line) yield line;
}

function parseHeader(name: string, line: string): BackupHeader {
  const fields = parseFields(line);
  if (Number(fields?.version) > BACKUP_VERSION) {
    throw new FixpointError(
      'bad_input',
      `${name} was written by a newer Fixpoint. Nothing was changed. Upgrade, then restore it.`,
    );
  }
  const header = backupHeaderSchema.safeParse(fields).data;
  if (!header) throw damagedBackup(name, 'its header cannot be read');
  return header;
}

async function* parseEntries(
  name: string,
  lines: AsyncIterable<string>,
): AsyncGenerator<BackupEntry> {
  let read = 0;
  let ended = false;
  for await (const line of lines) {
    if (ended) throw damagedBackup(name, 'something follows its end');
    ended = line === endLine(read);
    if (ended) continue;
    read += 1;
    const entry = backupEntrySchema.safeParse(parseFields(line)).data;
    const inPlace = (entry?.kind === 'migrations') === (read === 1);
    if (!entry || !inPlace) throw damagedBackup(name, `line ${read + 1} cannot be read`);
    yield entry;
  }
  if (!ended || read === 0) throw damagedBackup(name, 'its end is missing');
}

/** The first entry names the migrations. The backup is known to be whole only after the last. */
export async function decodeBackup(
  name: string,
  bytes: AsyncIterable<Buffer>,
): Promise<{ header: BackupHeader; entries: AsyncGenerator<BackupEntry> }> {
  const lines = linesOf(name, bytes);
  const first = await lines.next();
  if (first.done) throw notABackup(name);
  return { header: parseHeader(name, first.value), entries: parseEntries(name, lines) };
}
