import { existsSync } from 'node:fs';
import { sep } from 'node:path';
import { FixpointError } from '@/server/domain/errors';
import type { Removal } from '@/server/domain/repositories/removal';
import { isCloneUrl } from '@/server/git/clones/clone-url';
import { sharesRemoteHistory } from '@/server/git/clones/compare-remote';
import { checkoutKey } from '@/server/git/ranges/resolve-range';
import type { App } from '@/server/services/app';
import { keepCommitsOf } from '@/server/services/runs/keep-commits';
import { checkoutsOf, moveCheckout, rekeyTopic } from '@/server/store/operate/relink-repository';
import {
  getRepository,
  lockRepository,
  repositoryAt,
  updateRepository,
  type Repository,
} from '@/server/store/repositories';
import { dropDependencies } from '@/server/workspace/dependencies/drop-dependencies';
import { locateTyped, repositoryWithUrl, sharesHistory } from './find-repository';
import { ownFolderOf } from './own-folders';
import { fetchRepository, remoteAt } from './reach-remote';
import { planRemoval, removeRepository } from './remove-repository';

export interface MoveOrder {
  repositoryId: string;
  /** Where the repository is now: a folder or, for one that was added by URL, a URL. */
  source: string;
  /** The id of the repository that is at `source` already, once a person has agreed that it goes. */
  replaces?: string;
}

export type Moved =
  | { outcome: 'moved'; repository: Repository }
  /** Nothing was changed. */
  | { outcome: 'taken'; twin: Repository; removal: Removal };

interface Destination {
  twin: Repository | null;
  moveIn(): Promise<unknown>;
}

function unrelated(source: string, { name }: Repository): FixpointError {
  return new FixpointError(
    'bad_input',
    `${source} has none of the commits of ${name}. Give the place that ${name} has moved to, ` +
      'or add this one as a new repository.',
  );
}

async function relinkFolder(
  app: App,
  { id, path: from }: Repository,
  place: Pick<Repository, 'path' | 'gitDir'>,
): Promise<void> {
  const moved = await app.db.transaction(async (tx) => {
    await lockRepository(tx, id);
    for (const checkout of await checkoutsOf(tx, id)) {
      if (!(checkout + sep).startsWith(from + sep)) continue;
      const to = place.path + checkout.slice(from.length);
      await moveCheckout(tx, id, { from: checkout, to });
      await rekeyTopic(tx, id, { from: checkoutKey(checkout), to: checkoutKey(to) });
    }
    return updateRepository(tx, id, place);
  });
  await keepCommitsOf(app, moved);
  // Installs are stored by the repository's path, so nothing would use these again.
  if (from !== place.path) await dropDependencies(app.home, from);
}

async function folderAt(app: App, repository: Repository, source: string): Promise<Destination> {
  const { root, gitDir } = await locateTyped(source);
  if ((await sharesHistory(app, repository, root)) === false) throw unrelated(root, repository);
  const twin = await repositoryAt(app.db, gitDir);
  if (twin && twin.id !== repository.id && (await ownFolderOf(app, twin))) {
    const message = `Fixpoint made ${root} for ${twin.name}. Give a folder of your own.`;
    throw new FixpointError('bad_input', message);
  }
  return { twin, moveIn: () => relinkFolder(app, repository, { path: root, gitDir }) };
}

async function urlAt(app: App, repository: Repository, url: string): Promise<Destination> {
  const remote = await remoteAt(app, url);
  if (existsSync(repository.path) && !(await sharesRemoteHistory(repository.path, remote)))
    throw unrelated(url, repository);
  return {
    twin: await repositoryWithUrl(app, url),
    async moveIn() {
      await updateRepository(app.db, repository.id, { cloneUrl: url });
      await fetchRepository(app, repository.id);
    },
  };
}

/** Points a repository, with all that it has, at its new place. No file of the user's is moved. */
export async function moveRepository(app: App, actor: string, order: MoveOrder): Promise<Moved> {
  const { repositoryId, source } = order;
  const repository = await getRepository(app.db, repositoryId);
  if (isCloneUrl(source) !== (repository.cloneUrl !== null)) {
    const [was, needs] = repository.cloneUrl ? ['by URL', 'URL'] : ['as a folder', 'path'];
    const message = `${repository.name} was added ${was}, so give its new ${needs}.`;
    throw new FixpointError('bad_input', message);
  }
  const destination = await (repository.cloneUrl ? urlAt : folderAt)(app, repository, source);
  const { twin } = destination;
  if (twin && twin.id !== repositoryId) {
    if (order.replaces !== twin.id)
      return { outcome: 'taken', twin, removal: await planRemoval(app, twin.id) };
    await removeRepository(app, actor, twin.id);
  }
  await destination.moveIn();
  const from = repository.cloneUrl ?? repository.path;
  app.log.info({ actor, repositoryId, from, to: source }, 'repository moved');
  return { outcome: 'moved', repository: await getRepository(app.db, repositoryId) };
}
