import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import {
  locateRepository,
  type RepositoryLocation,
} from '@/server/git/checkouts/locate-repository';
import { isCloneUrl, plainUrl } from '@/server/git/clones/clone-url';
import { resolveCommits } from '@/server/git/refs';
import type { App } from '@/server/services/app';
import { knownCommits } from '@/server/store/operate/relink-repository';
import { listRepositories, repositoryAt, type Repository } from '@/server/store/repositories';

/** Jobs that each clone to a new folder leave many behind, and none of those has moved. */
const MOST_MISSING = 20;

/** No shell has expanded a path that was typed in the browser. */
export function locateTyped(path: string): Promise<RepositoryLocation> {
  return locateRepository(path.replace(/^~(?=\/|$)/, homedir()));
}

/** Earlier versions stored each spelling of a URL as a repository, so the very same one wins. */
export async function repositoryWithUrl(app: App, url: string): Promise<Repository | null> {
  const plain = plainUrl(url);
  const alike = (await listRepositories(app.db))
    .filter(({ cloneUrl }) => cloneUrl !== null && plainUrl(cloneUrl) === plain)
    .toSorted((a, b) => a.createdAt.getTime() - b.createdAt.getTime());
  return alike.find(({ cloneUrl }) => cloneUrl === url) ?? alike[0] ?? null;
}

/** A clone of ours is never missing: the next fetch makes it again. */
export function isMissing({ cloneUrl, gitDir, path }: Repository): boolean {
  return cloneUrl === null && ![gitDir, path].every(existsSync);
}

/** Whether `folder` has a commit that the repository was seen to have. Null if none is on record. */
export async function sharesHistory(
  app: App,
  repository: Repository,
  folder: string,
): Promise<boolean | null> {
  const commits = await knownCommits(app.db, repository);
  return commits.length === 0 ? null : (await resolveCommits(folder, commits)).size > 0;
}

/** The repository that seems to have moved to `path`: its own folder is gone, and this has its history. */
async function movedTo(
  app: App,
  { path, name }: Pick<Repository, 'path' | 'name'>,
): Promise<Repository | null> {
  const missing = (await listRepositories(app.db))
    .filter(isMissing)
    .toSorted((a, b) => b.createdAt.getTime() - a.createdAt.getTime());
  for (const repository of missing.slice(0, MOST_MISSING)) {
    if ((await sharesHistory(app, repository, path)) ?? repository.name === name) return repository;
  }
  return null;
}

/** As `movedTo`, for a folder that was added as a repository of its own after the move. */
export async function twinOf(app: App, repository: Repository): Promise<Repository | null> {
  if (repository.cloneUrl || isMissing(repository)) return null;
  const moved = await movedTo(app, repository);
  return moved && moved.createdAt < repository.createdAt ? moved : null;
}

/** For a run that nobody could be asked about: why it has none of the old folder's decisions. */
export async function twinNotices(app: App, repository: Repository): Promise<string[]> {
  const moved = await twinOf(app, repository);
  if (!moved) return [];
  return [
    `This looks like ${moved.name}, which is no longer at ${moved.path}. Its settings and ` +
      "decisions do not apply here until you relink it: on this repository's page, or with " +
      `"fixpoint repo move ${moved.id} ." in this folder.`,
  ];
}

/** What to offer before `source` is added: the repository that has moved there. Nothing is changed. */
export async function recogniseSource(app: App, source: string): Promise<Repository | null> {
  if (isCloneUrl(source)) return null;
  const { name, root, gitDir } = await locateTyped(source);
  return (await repositoryAt(app.db, gitDir)) ? null : movedTo(app, { name, path: root });
}
