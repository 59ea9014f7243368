import { pipeline } from 'node:stream/promises';
import { createGzip, gunzipSync } from 'node:zlib';
import { FixpointError } from '@/server/domain/errors';
import type { ReportFile } from '@/server/domain/reviews/attachment';
import { decodeFile } from './decode-text';

const SHORTEST_GZIP = 18;
const CHUNK_BYTES = 64 * 1024;

export function isGzip(bytes: Uint8Array): boolean {
  return bytes.length >= SHORTEST_GZIP && bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/** Compresses outside the main thread, and never holds more than a chunk uncompressed. */
export async function packReport(
  chunks: AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>,
): Promise<Buffer> {
  const packed: Buffer[] = [];
  await pipeline(chunks, createGzip({ level: 1, chunkSize: CHUNK_BYTES }), async (gzip) => {
    for await (const chunk of gzip) packed.push(chunk as Buffer);
  });
  return Buffer.concat(packed);
}

/** A gzip file ends with the size of what it holds. */
function unpackedSize({ buffer, byteOffset, length }: Uint8Array): number {
  return new DataView(buffer).getUint32(byteOffset + length - 4, true);
}

/** The reports' size when unpacked, learnt without unpacking them. */
export function bytesIn(...reports: ReportFile[]): number {
  const sizes = reports.map((each) =>
    'text' in each ? Buffer.byteLength(each.text) : unpackedSize(each.gzip),
  );
  return sizes.reduce((all, size) => all + size, 0);
}

export function textIn(report: ReportFile): string {
  if ('text' in report) return report.text;
  // One byte more than it says that it holds: a single buffer, and a false size gains nothing.
  const room = unpackedSize(report.gzip) + 1;
  try {
    const chunkSize = Math.max(room, CHUNK_BYTES);
    return decodeFile(gunzipSync(report.gzip, { chunkSize, maxOutputLength: room }));
  } catch (cause) {
    const message = `${report.name} cannot be read: its gzip is damaged. Give the whole file.`;
    throw new FixpointError('bad_input', message, { cause });
  }
}
