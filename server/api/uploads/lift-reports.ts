import { randomUUID } from 'node:crypto';
import { MOST_REPORT_BYTES, type AttachmentKind } from '@/server/domain/reviews/attachment';
import { isGzip, packReport } from '@/server/formats/packed-report';
import { JsonStream } from './json-stream';

interface Upload {
  /** As it was sent. Past its kind's limit, `gzip` holds only its start. */
  bytes: number;
  gzip: Uint8Array;
}

/** By the word that stands in a report's place. */
export type Uploads = Map<string, Upload>;

/** The procedures whose input has `attachments`. */
export const TAKE_REPORTS = new Set(['runs.start', 'pulls.reviewAt']);

const ENOUGH_TO_TELL_GZIP = 64;

async function* fromUtf8(pieces: AsyncIterable<string>): AsyncGenerator<Buffer> {
  for await (const piece of pieces) yield Buffer.from(piece);
}

async function* fromBase64(pieces: AsyncIterable<string>): AsyncGenerator<Buffer> {
  let rest = '';
  for await (const piece of pieces) {
    rest += piece.replace(/[^\w+/-]/g, '');
    if (rest.length < ENOUGH_TO_TELL_GZIP) continue;
    const whole = rest.length - (rest.length % 4);
    yield Buffer.from(rest.slice(0, whole), 'base64');
    rest = rest.slice(whole);
  }
  yield Buffer.from(rest, 'base64');
}

/** What is past the limit is only counted. A client cannot hear a refusal while it still sends. */
async function receive(chunks: AsyncIterable<Buffer>, limit: number): Promise<Upload> {
  let bytes = 0;
  let isPacked: boolean | undefined;
  const packed: Buffer[] = [];
  async function* toPack(): AsyncGenerator<Buffer> {
    for await (const chunk of chunks) {
      isPacked ??= isGzip(chunk);
      bytes += chunk.length;
      if (bytes > limit) continue;
      if (isPacked) packed.push(chunk);
      else yield chunk;
    }
  }
  const gzip = await packReport(toPack());
  return { bytes, gzip: isPacked ? Buffer.concat(packed) : gzip };
}

function limitOf(kind: string): number {
  const isKnown = Object.hasOwn(MOST_REPORT_BYTES, kind);
  return MOST_REPORT_BYTES[isKnown ? (kind as AttachmentKind) : 'traces'];
}

/**
 * Takes the reports out of a request as it arrives, and gzips them. Parsing a body that held one
 * would keep every other request waiting, and take several times its size in memory.
 */
export async function liftReports(
  chunks: AsyncIterable<string>,
): Promise<{ body: string; uploads: Uploads }> {
  const json = new JsonStream(chunks);
  const uploads: Uploads = new Map();
  let [body, previous, kind] = ['', '', ''];
  let inAttachments = false;
  for (;;) {
    const { text, isLast } = await json.between();
    body += text;
    if (isLast) return { body, uploads };
    if (previous === 'attachments' && /^\s*:\s*\[\s*\{/.test(text)) inAttachments = true;
    if (text.includes(']')) inAttachments = false;
    if (text.includes('{')) kind = '';

    const key = inAttachments && text.trim() === ':' ? previous : null;
    let value = '';
    if (key === 'text' || key === 'base64') {
      const decode = key === 'text' ? fromUtf8 : fromBase64;
      value = randomUUID();
      uploads.set(value, await receive(decode(json.string()), limitOf(kind)));
    } else {
      for await (const piece of json.string()) value += piece;
    }
    if (key === 'kind') kind = value;
    body += JSON.stringify(value);
    previous = value;
  }
}
