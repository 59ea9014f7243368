import { existsSync } from 'node:fs';
import { FixpointError } from '@/server/domain/errors';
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
import { resolveDespiteFile, type ResolvedConfig } from '@/server/services/settings/resolve-config';
import { showTrust, type TrustView } from '@/server/services/settings/trust-settings';
import { whoWouldWork, type Availability } from '@/server/services/settings/who-would-work';
import { getRepository, listRepositories, type Repository } from '@/server/store/repositories';
import { isMissing, twinOf } from './find-repository';

interface GitFacts {
  branches: Branch[];
  currentBranch: string | null;
  defaultBranch: string | null;
  /** From the project's manifests, for a person to confirm. Never run as they are. */
  suggested: { setup: string[]; checks: string[] };
}

export interface RepositoryDescription extends ResolvedConfig, GitFacts, TrustView {
  repository: Repository;
  /** Its folder is gone, so nothing that comes from git is known. */
  isMissing: boolean;
  /** The repository whose folder seems to have moved here, before this was added beside it. */
  twin: Repository | null;
  /** Why its own settings file cannot be used. The file's values are then left out. */
  fileProblem: string | null;
  reviewModels: Availability;
}

const NO_FACTS = {
  base: null,
  branches: [],
  currentBranch: null,
  defaultBranch: null,
  suggested: { setup: [], checks: [] },
};

async function readGit(repo: string, ref?: string): Promise<GitFacts & { base: string | null }> {
  const [branches, current, trunk] = await Promise.all([
    listBranches(repo),
    currentBranch(repo),
    defaultBranch(repo),
  ]);
  const base = await resolveCommit(repo, ref ?? trunk ?? 'HEAD');
  if (ref && !base) {
    const message = `"${ref}" is not a branch, tag or commit in ${repo}. See "git branch --all".`;
    throw new FixpointError('bad_input', message);
  }
  const snapshot = openSnapshot(repo, base);
  const files = await snapshot.files();
  const suggested = await suggestCommands({
    has: (path) => files.has(path),
    read: (path) => snapshot.read(path),
  });
  return { base, branches, currentBranch: current, defaultBranch: trunk, suggested };
}

/** A repository's branches, and its settings as they stand at `ref` or on the default branch. */
export async function describeRepository(
  app: App,
  { repositoryId, ref }: { repositoryId: string; ref?: string },
): Promise<RepositoryDescription> {
  const repository = await getRepository(app.db, repositoryId);
  const { base, ...facts } = [repository.gitDir, repository.path].every(existsSync)
    ? await readGit(repository.path, ref)
    : NO_FACTS;
  const resolved = await resolveDespiteFile(app, { repository, base });
  return {
    ...resolved,
    ...facts,
    ...(await showTrust(app, repositoryId, resolved)),
    repository,
    isMissing: isMissing(repository),
    twin: await twinOf(app, repository),
    reviewModels: whoWouldWork(app, resolved.config, (models) =>
      models.for('review').map(({ id }) => id),
    ),
  };
}

export async function showRepositories(app: App): Promise<(Repository & { isMissing: boolean })[]> {
  const all = await listRepositories(app.db);
  return all.map((repository) => ({ ...repository, isMissing: isMissing(repository) }));
}
