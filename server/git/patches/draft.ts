import { isUtf8 } from 'node:buffer';
import { FixpointError } from '@/server/domain/errors';
import { readBlobs } from '@/server/git/files/read-blobs';
import { openSnapshot, type Snapshot } from '@/server/git/files/snapshot';
import { draftCommit, patchBetween, writeFile } from './patches';

function encodingOf(bytes: Buffer): BufferEncoding {
  if (bytes.toString('hex', 0, 2) === 'fffe') return 'utf16le';
  return isUtf8(bytes) ? 'utf8' : 'latin1';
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
    const encoding = encodingOf(bytes);
    const text = await change(bytes.toString(encoding));
    const changed = Buffer.from(text, encoding);
    if (changed.toString(encoding) !== text) {
      throw new FixpointError('bad_input', `${path} is not UTF-8. Write only ASCII into it.`);
    }
    if (changed.equals(bytes)) return false;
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
