import { connectForge } from '@/server/forges/connect-forge';
import { hasSignIn, projectAt } from '@/server/forges/sites';
import type { Remote, RemoteOptions } from '@/server/git/clones/ask-remote';
import { updateClone } from '@/server/git/clones/clone';
import { checkCloneUrl } from '@/server/git/clones/clone-url';
import type { App } from '@/server/services/app';
import { getRepository } from '@/server/store/repositories';
import { cloneOf } from './own-folders';

/** A page that waits on a silent remote holds one of the browser's few connections. */
const FETCH_SECONDS = 60;

/** Signs in with the token of the forge that the URL is on, if any. An SSH URL keeps to its key. */
export async function remoteAt({ env }: App, url: string): Promise<Remote> {
  checkCloneUrl(url);
  const project = /^https?:/.test(url) ? projectAt(url, env) : null;
  if (!project || !hasSignIn(project.kind, env)) return { url, env: {} };
  return (await connectForge(project, env)).gitAccess();
}

export async function refreshClone(
  app: App,
  url: string,
  folder: string,
  options: RemoteOptions = {},
): Promise<void> {
  await updateClone(url, folder, { ...options, through: await remoteAt(app, url) });
}

/** Brings in what was pushed to a repository that was added by URL. A user's folder is never fetched. */
export async function fetchRepository(app: App, repositoryId: string): Promise<void> {
  const repository = await getRepository(app.db, repositoryId);
  if (!repository.cloneUrl) return;
  const folder = await cloneOf(app, repository);
  await refreshClone(app, repository.cloneUrl, folder, { timeoutSeconds: FETCH_SECONDS });
}
