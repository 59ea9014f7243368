import { isUtf8 } from 'node:buffer';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { windows1252fromString, windows1252toString } from '@exodus/bytes/single-byte.js';
import { utf8fromString, utf8toString } from '@exodus/bytes/utf8.js';
import { FixpointError } from '@/server/domain/errors';
import { readBlobs } from '@/server/git/files/read-blobs';
import { openSnapshot, type Snapshot } from '@/server/git/files/snapshot';
import { draftCommit, patchBetween, writeFile } from './patches';

interface Codec {
  read: (bytes: Buffer) => string;
  /** Throws on a character that the encoding lacks. */
  write: (text: string) => Uint8Array;
}

/** Unlike `decodeSource`, these give back every byte that they read, the mark included. */
function codecOf(bytes: Buffer): Codec {
  if (getBOMEncoding(bytes) === 'utf-16le') {
    return {
      read: (wide) => wide.toString('utf16le'),
      write: (text) => Buffer.from(text, 'utf16le'),
    };
  }
  if (isUtf8(bytes)) return { read: utf8toString, write: utf8fromString };
  return { read: windows1252toString, write: windows1252fromString };
}

function encode(path: string, codec: Codec, text: string): Uint8Array {
  try {
    return codec.write(text);
  } catch (cause) {
    const message = `${path} is not UTF-8. Write only ASCII into it.`;
    throw new FixpointError('bad_input', message, { cause });
  }
}

/**
 * A fix in the making, kept as a git tree. No file of it is on disk, so no path, however it is
 * spelled, can lead out of it.
 */
export class Draft {
  private readonly repo: string;
  private readonly base: string;
  private current: Snapshot;
  tree: string;

  /** Always shows the latest edits. */
  readonly snapshot: Snapshot = {
    files: () => this.current.files(),
    read: (path) => this.current.read(path),
    search: (pattern, options) => this.current.search(pattern, options),
  };

  constructor(repo: string, base: string) {
    this.repo = repo;
    this.base = base;
    this.tree = base;
    this.current = openSnapshot(repo, base);
  }

  /** Null deletes the file. */
  async write(path: string, content: Uint8Array | null): Promise<void> {
    this.tree = await writeFile(this.repo, this.tree, path, content);
    this.current = openSnapshot(this.repo, this.tree);
  }

  /** Changes a file's text, and no other byte of it. False if the file is missing or unchanged. */
  async edit(path: string, change: (text: string) => Promise<string> | string): Promise<boolean> {
    const blob = (await this.current.files()).get(path)?.blob;
    const bytes = blob && (await readBlobs(this.repo, [blob])).get(blob);
    if (!bytes) return false;
    const codec = codecOf(bytes);
    const changed = encode(path, codec, await change(codec.read(bytes)));
    if (bytes.equals(changed)) return false;
    await this.write(path, changed);
    return true;
  }

  commit(): Promise<string> {
    if (this.tree === this.base) return Promise.resolve(this.base);
    return draftCommit(this.repo, this.tree, this.base);
  }

  patch(): Promise<Buffer> {
    return patchBetween(this.repo, this.base, this.tree);
  }
}
