import { existsSync } from 'node:fs';
import { appendFile, mkdir, open, readdir, rename, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { keptFolderOf, type BackupEntry, type EntryOf } from '@/server/domain/operate/backup';

const CHUNK_BYTES = 1024 * 1024;

// What git is in the middle of writing. A restored lock would stop it for good.
const UNFINISHED = /\.git\/.*(\.lock|\/tmp_\w+)$|\.git\.partial-\w+$/;

/** A running server may remove a file between the listing and the reading. */
function unlessGone(error: NodeJS.ErrnoException): null {
  if (error.code === 'ENOENT') return null;
  throw error;
}

async function* readFileEntries(home: string, path: string): AsyncGenerator<BackupEntry> {
  const file = await open(join(home, path)).catch(unlessGone);
  if (!file) return;
  try {
    const { mode, size } = await file.stat();
    const executable = (mode & 0o100) !== 0;
    if (size === 0) yield { kind: 'file', path, executable, data: '' };
    for await (const chunk of file.createReadStream({ highWaterMark: CHUNK_BYTES })) {
      yield { kind: 'file', path, executable, data: (chunk as Buffer).toString('base64') };
    }
  } finally {
    await file.close();
  }
}

async function* readFolderEntries(
  home: string,
  folder: string,
  warnings: string[],
): AsyncGenerator<BackupEntry> {
  const found = await readdir(join(home, folder), { withFileTypes: true }).catch(unlessGone);
  if (!found) return;
  yield { kind: 'folder', path: folder };
  // Git writes an object before the ref to it, so with objects read last no ref can dangle.
  const ordered = found.toSorted((a, b) => +(a.name === 'objects') - +(b.name === 'objects'));
  for (const item of ordered) {
    const path = `${folder}/${item.name}`;
    if (UNFINISHED.test(path)) continue;
    if (item.isDirectory()) yield* readFolderEntries(home, path, warnings);
    else if (item.isFile()) yield* readFileEntries(home, path);
    else warnings.push(`${path} was left out: it is neither a file nor a folder.`);
  }
}

/** The repositories that exist only in the data folder. A clone may hold fixes never pushed. */
export async function* readKeptFolders(
  home: string,
  warnings: string[],
): AsyncGenerator<BackupEntry> {
  const clones = (await readdir(join(home, 'clones')).catch(unlessGone)) ?? [];
  const paths = [...(await readdir(home)), ...clones.map((name) => `clones/${name}`)];
  for (const path of paths.filter(keptFolderOf).sort()) {
    const stats = await stat(join(home, path)).catch(unlessGone);
    if (stats?.isDirectory()) yield* readFolderEntries(home, path, warnings);
  }
}

export async function stageEntry(stage: string, entry: EntryOf<'folder' | 'file'>): Promise<void> {
  const path = join(stage, entry.path);
  if (entry.kind === 'folder') await mkdir(path, { recursive: true });
  else await appendFile(path, Buffer.from(entry.data, 'base64'), { mode: modeOf(entry) });
}

function modeOf({ executable }: EntryOf<'file'>): number {
  return executable ? 0o777 : 0o666;
}

/** False if the data folder has that folder already, which is then left as it is. */
export async function placeFolder(stage: string, home: string, folder: string): Promise<boolean> {
  const target = join(home, folder);
  if (existsSync(target)) return false;
  await mkdir(dirname(target), { recursive: true });
  await rename(join(stage, folder), target);
  return true;
}
