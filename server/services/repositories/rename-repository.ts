import { FixpointError } from '@/server/domain/errors';
import type { App } from '@/server/services/app';
import {
  getRepository,
  listRepositories,
  updateRepository,
  type Repository,
} from '@/server/store/repositories';

/** Changes what Fixpoint calls a repository. Its folder keeps its name. */
export async function renameRepository(
  app: App,
  actor: string,
  { repositoryId, name }: { repositoryId: string; name: string },
): Promise<Repository> {
  const repository = await getRepository(app.db, repositoryId);
  if (repository.name === name) return repository;
  const other = (await listRepositories(app.db)).find((known) => known.name === name);
  if (other) {
    const message = `${other.cloneUrl ?? other.path} is called ${name} already. Choose another name.`;
    throw new FixpointError('conflict', message);
  }
  const renamed = await updateRepository(app.db, repositoryId, { name });
  app.log.info({ actor, repositoryId, from: repository.name, to: name }, 'repository renamed');
  return renamed;
}
