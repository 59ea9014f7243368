import type { RepositoryLocation } from '@/server/git/checkouts/locate-repository';
import { isCloneUrl } from '@/server/git/clones/clone-url';
import { firstCommitOf } from '@/server/git/history/first-commit';
import type { App } from '@/server/services/app';
import {
  isKnownFolder,
  repositoryAt,
  saveRepository,
  type Repository,
} from '@/server/store/repositories';
import { locateTyped, repositoryWithUrl } from './find-repository';
import { cloneOf, newCloneFolder } from './own-folders';
import { refreshClone } from './reach-remote';

export interface AddedRepository {
  repository: Repository;
  /** The working tree that was named, which may be a linked one. */
  checkout: string;
}

async function record(
  app: App,
  { name, root, gitDir, checkout }: RepositoryLocation,
  cloneUrl: string | null,
): Promise<AddedRepository> {
  const repository =
    (await repositoryAt(app.db, gitDir)) ??
    (await saveRepository(app.db, {
      name,
      path: root,
      gitDir,
      cloneUrl,
      firstCommit: await firstCommitOf(checkout),
    }));
  return { repository, checkout };
}

async function addByUrl(app: App, url: string): Promise<AddedRepository> {
  const known = await repositoryWithUrl(app, url);
  const folder = known ? await cloneOf(app, known) : await newCloneFolder(app, url);
  const cloneUrl = known?.cloneUrl ?? url;
  await refreshClone(app, cloneUrl, folder);
  const location = await locateTyped(folder);
  if (!known) return record(app, location, cloneUrl);
  return { repository: known, checkout: location.checkout };
}

/**
 * Takes a folder or a clone URL. Adding a repository again, by any of its folders or any spelling
 * of its URL, returns the record it already has; a clone of ours is first brought up to date.
 */
export async function addRepository(app: App, source: string): Promise<AddedRepository> {
  if (isCloneUrl(source)) return addByUrl(app, source);
  const added = await record(app, await locateTyped(source), null);
  const { cloneUrl, path } = added.repository;
  if (cloneUrl) await refreshClone(app, cloneUrl, path);
  return added;
}

/** Whether reviewing `source` would leave the server with no repository that it lacks now. */
export async function isAlreadyAdded(app: App, source: string): Promise<boolean> {
  const named = source.trim();
  if (!isCloneUrl(named)) return isKnownFolder(app.db, named);
  return (await repositoryWithUrl(app, named)) !== null;
}
