import { existsSync } from 'node:fs';
import { FixpointError } from '@/server/domain/errors';
import { FINISHED_STATES } from '@/server/domain/runs/state-machine';
import { shortCommit } from '@/server/domain/words';
import { resolveCommits } from '@/server/git/refs';
import { updateRunRefs, runsWithRefs } from '@/server/git/run-refs';
import type { App } from '@/server/services/app';
import { repositoryFolder } from '@/server/services/steps/reach-repository';
import { getRepository, listRepositories, type Repository } from '@/server/store/repositories';
import { idsOfRunsFollowedBy, getRuns, unfinishedRuns, type Run } from '@/server/store/runs/runs';

/** Follows a change to a run in git: an unfinished run's commits have refs, so that `gc` spares them. */
export async function keepCommits(app: App, run: Run): Promise<void> {
  const repo = repositoryFolder(app, await getRepository(app.db, run.repositoryId));
  const followed = await idsOfRunsFollowedBy(app.db, run);
  const change = FINISHED_STATES.includes(run.state)
    ? { keep: [], release: [run.id, ...followed] }
    : { keep: [run], release: followed };
  await updateRunRefs(repo, change).catch((err: unknown) =>
    app.log.warn({ runId: run.id, err }, "the run's refs were not updated"),
  );
}

/** As `keepCommits` for all of a repository's runs: after an import, an upgrade or a crash. */
export async function keepCommitsOf(app: App, repository: Repository): Promise<void> {
  const repo = repositoryFolder(app, repository);
  if (!existsSync(repo)) return;
  const holders = await getRuns(app.db, await runsWithRefs(repo));
  const release = holders.flatMap(({ id, state }) => (FINISHED_STATES.includes(state) ? id : []));
  await updateRunRefs(repo, { keep: await unfinishedRuns(app.db, repository.id), release });
}

export async function keepAllCommits(app: App): Promise<void> {
  for (const repository of await listRepositories(app.db)) await keepCommitsOf(app, repository);
}

/** Throws if git has pruned a commit that the run works on. */
export async function requireCommits(repo: string, run: Run): Promise<void> {
  const needed = [run.commit, run.fixStart, run.baseCommit].filter((commit) => commit !== null);
  const present = await resolveCommits(repo, needed);
  const gone = needed.find((commit) => !present.has(commit));
  if (gone === undefined) return;
  throw new FixpointError(
    'conflict',
    `Commit ${shortCommit(gone)}, which this run works on, is no longer in ${repo}. Review again.`,
  );
}
