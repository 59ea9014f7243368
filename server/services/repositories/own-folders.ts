import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import { plainUrl } from '@/server/git/clones/clone-url';
import { sha256 } from '@/server/platform/hash';
import type { App } from '@/server/services/app';
import { listRepositories, type Repository } from '@/server/store/repositories';

const CLONE = /^clones\/[\da-f]{12}\/[^/]+\.git$/;
const EXAMPLE = /^example-\w{6}\/invoices$/;

export function cloneFolder(app: App, url: string, salt = ''): string {
  const plain = plainUrl(url);
  const name = basename(plain, '.git').replace(/[^\w.-]/g, '-');
  return join(app.home, 'clones', sha256(plain + salt).slice(0, 12), `${name}.git`);
}

/** A repository keeps its folder when its URL changes, so the old URL may need another. */
export async function newCloneFolder(app: App, url: string): Promise<string> {
  const slotOf = (folder: string): string => basename(dirname(folder));
  const taken = (await listRepositories(app.db))
    .filter(({ cloneUrl }) => cloneUrl !== null && plainUrl(cloneUrl) !== plainUrl(url))
    .map(({ path }) => slotOf(path));
  let folder = cloneFolder(app, url);
  while (taken.includes(slotOf(folder))) folder = cloneFolder(app, url, slotOf(folder));
  return folder;
}

/**
 * The folder that Fixpoint itself made for a repository, if it did. Being inside the data folder
 * is not enough, since a user may keep projects there.
 */
export async function ownFolderOf(
  app: App,
  { path, cloneUrl }: Repository,
): Promise<string | null> {
  const place = relative(await realpath(app.home), path);
  return (cloneUrl ? CLONE : EXAMPLE).test(place) ? dirname(path) : null;
}

/** Where to keep a known repository's clone current. One that was deleted is made again in its place. */
export async function cloneOf(app: App, repository: Repository): Promise<string> {
  const { path, cloneUrl } = repository;
  const isHere = existsSync(path) || (await ownFolderOf(app, repository)) !== null;
  return cloneUrl && !isHere ? cloneFolder(app, cloneUrl) : path;
}
