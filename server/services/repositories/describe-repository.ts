import { suggestCommands } from '@/server/formats/suggest/suggest-commands';
import { openSnapshot } from '@/server/git/files/snapshot';
import {
  currentBranch,
  defaultBranch,
  listBranches,
  resolveCommit,
  type Branch,
} from '@/server/git/refs';
import type { App } from '@/server/services/app';
import { resolveConfig, type ResolvedConfig } from '@/server/services/settings/resolve-config';
import { whoWouldWork, type Availability } from '@/server/services/settings/who-would-work';
import { getRepository, listRepositories, type Repository } from '@/server/store/repositories';

export interface RepositoryDescription extends ResolvedConfig {
  repository: Repository;
  branches: Branch[];
  currentBranch: string | null;
  defaultBranch: string | null;
  /** From the project's manifests, for a person to confirm. Never run as they are. */
  suggested: { setup: string[]; checks: string[] };
  reviewModels: Availability;
}

/** A repository's branches, and its settings as they stand at `ref` or on the default branch. */
export async function describeRepository(
  app: App,
  { repositoryId, ref }: { repositoryId: string; ref?: string },
): Promise<RepositoryDescription> {
  const repository = await getRepository(app.db, repositoryId);
  const [branches, current, trunk] = await Promise.all([
    listBranches(repository.path),
    currentBranch(repository.path),
    defaultBranch(repository.path),
  ]);
  const base = await resolveCommit(repository.path, ref ?? trunk ?? 'HEAD');
  const snapshot = openSnapshot(repository.path, base);
  const files = await snapshot.files();
  const resolved = await resolveConfig(app, { repository, base });
  return {
    ...resolved,
    repository,
    branches,
    currentBranch: current,
    defaultBranch: trunk,
    suggested: await suggestCommands({
      has: (path) => files.has(path),
      read: (path) => snapshot.read(path),
    }),
    reviewModels: whoWouldWork(app, resolved.config, (models) =>
      models.for('review').map(({ id }) => id),
    ),
  };
}

export function showRepositories(app: App): Promise<Repository[]> {
  return listRepositories(app.db);
}
