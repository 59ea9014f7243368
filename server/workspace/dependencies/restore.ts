import { execFile } from 'node:child_process';
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ignoreMissing } from '@/server/git/patches/borrowed-repository';
import { canOverlay } from '@/server/workspace/sandbox/availability';
import { PARTS } from '@/server/workspace/sandbox/confinement';
import type { Site } from '@/server/workspace/site';
import { removeFolder } from '@/server/workspace/worktree';
import type { Layer } from './cache';

// Never hard links: through one, a check could write to the cache. Clones are safe, and as quick.
const COPY = process.platform === 'darwin' ? ['-Rpc'] : ['-a', '--reflink=auto'];

/**
 * Puts what is in `from` over what is in `to`, and follows no link in either: a branch can commit
 * one that leads anywhere. With `onlyClashes`, what `to` lacks is left for an overlay to show.
 */
async function copyOver(from: string, to: string, onlyClashes: boolean): Promise<void> {
  const copied: string[] = [];
  for (const entry of await fs.readdir(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    const present = await fs.lstat(target).catch(ignoreMissing);
    if (present?.isDirectory() && entry.isDirectory()) await copyOver(source, target, onlyClashes);
    else if (present) await removeFolder(target).then(() => copied.push(source));
    else if (!onlyClashes) copied.push(source);
  }
  if (copied.length > 0) await promisify(execFile)('cp', [...COPY, ...copied, to]);
}

/** A virtual environment's scripts, for one, hold the path where they were installed. */
async function repoint({ base }: Site, { madeAt, mentions }: Layer): Promise<void> {
  for (const mention of madeAt === base.seenAt ? [] : mentions) {
    const path = join(base.path, mention);
    if ((await fs.lstat(path)).isSymbolicLink()) {
      const target = await fs.readlink(path);
      await fs.rm(path);
      await fs.symlink(target.replaceAll(madeAt, base.seenAt), path);
    } else {
      const [before = '', after = ''] = [madeAt, base.seenAt].map((text) =>
        Buffer.from(text).toString('latin1'),
      );
      const { mode } = await fs.stat(path);
      const text = await fs.readFile(path, 'latin1');
      await fs.rm(path);
      await fs.writeFile(path, text.split(before).join(after), { encoding: 'latin1', mode });
    }
  }
}

export async function copyLayer(site: Site, layer: Layer): Promise<void> {
  for (const part of PARTS)
    await copyOver(join(layer.folder, part), join(site.base.path, part), false);
  await repoint(site, layer);
}

/** Makes an install's files appear in a site, where nothing done to them reaches the cache. */
export async function restoreLayer(site: Site, layer: Layer): Promise<void> {
  const { sandbox, base, context } = site;
  const canShow =
    sandbox && layer.madeAt === base.seenAt && (await canOverlay(sandbox, context.scratch));
  if (!canShow) return copyLayer(site, layer);
  for (const part of PARTS) await copyOver(join(layer.folder, part), join(base.path, part), true);
  site.underlays = [...site.underlays.filter((folder) => folder !== layer.folder), layer.folder];
}
