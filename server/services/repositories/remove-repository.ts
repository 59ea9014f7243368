import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { FixpointError } from '@/server/domain/errors';
import { describeRemoval, type Files, type Removal } from '@/server/domain/repositories/removal';
import { inTurn } from '@/server/git/clones/clone';
import { countUnpushed } from '@/server/git/clones/unpushed';
import { runsWithRefs, updateRunRefs } from '@/server/git/run-refs';
import { tryLock, type FolderLock } from '@/server/platform/folder-lock';
import { collectMissedWork } from '@/server/services/agent-gate/collect-missed-work';
import type { App } from '@/server/services/app';
import { evaluationFolder, stopEvaluation } from '@/server/services/evaluations/evaluate';
import { removeScratch, scratchFolder } from '@/server/services/steps/scratch';
import { stopTryout } from '@/server/services/tryouts/tryout';
import type { Store } from '@/server/store/database/database';
import {
  countHoldings,
  deleteRepository,
  haltRepository,
  unfinishedSteps,
} from '@/server/store/operate/delete-repository';
import { getRepository, lockRepository, type Repository } from '@/server/store/repositories';
import { getRuns } from '@/server/store/runs/runs';
import { liveLeases, type Step } from '@/server/store/runs/steps';
import { dropDependencies } from '@/server/workspace/dependencies/drop-dependencies';
import { removeFolder } from '@/server/workspace/worktree';
import { ownFolderOf } from './own-folders';

const STOP_MS = 15_000;
const POLL_MS = 50;

async function filesOf(app: App, repository: Repository): Promise<Files> {
  const { path, cloneUrl: url } = repository;
  if (url) {
    return {
      kind: 'clone',
      url,
      unpushedCommits: existsSync(path) ? await countUnpushed(path) : 0,
    };
  }
  return (await ownFolderOf(app, repository)) ? { kind: 'example' } : { kind: 'users', path };
}

export async function planRemoval(app: App, repositoryId: string): Promise<Removal> {
  const repository = await getRepository(app.db, repositoryId);
  return describeRemoval(await countHoldings(app.db, repositoryId), await filesOf(app, repository));
}

/** An Apply that was cut short could change the user's branch with nothing to show for it. */
async function stepsToStop(
  store: Store,
  { id, name }: Repository,
): Promise<{ steps: Step[]; held: Step[] }> {
  const steps = await unfinishedSteps(store, id);
  const leases = (await liveLeases(store)).map((lease) => lease.id);
  const held = steps.filter((step) => leases.includes(step.id));
  if (held.every(({ kind }) => kind !== 'apply')) return { steps, held };
  const message = `A fix is being applied to ${name}. Let that finish, then try again.`;
  throw new FixpointError('conflict', message);
}

/** Takes the steps from their workers, and waits until those have put them down. */
async function stopRuns(app: App, repository: Repository): Promise<void> {
  const { steps, held } = await app.db.transaction(async (tx) => {
    await lockRepository(tx, repository.id);
    const found = await stepsToStop(tx, repository);
    await haltRepository(tx, repository.id, found.steps);
    return found;
  });
  const deadline = Date.now() + STOP_MS;
  while (held.some((step) => existsSync(scratchFolder(app, step))) && Date.now() < deadline)
    await sleep(POLL_MS);
  for (const step of steps) await removeScratch(app, scratchFolder(app, step));
}

/** The lock keeps a new evaluation from starting meanwhile. */
async function stopMeasuring(app: App, { id, name }: Repository): Promise<FolderLock> {
  const tryout = app.tryouts.get(id);
  if (tryout) await stopTryout(tryout);
  await stopEvaluation(app, id);
  const lock = tryLock(join(evaluationFolder(app, id), 'lock'));
  if (lock) return lock;
  const message = `Another command is evaluating ${name}. End it with Ctrl-C, then try again.`;
  throw new FixpointError('conflict', message);
}

/** Fixpoint's own refs would otherwise keep those commits from git's garbage collection for ever. */
async function releaseCommits(app: App, { id, path }: Repository): Promise<void> {
  const holders = await getRuns(app.db, await runsWithRefs(path).catch(() => []));
  const release = holders.filter((run) => run.repositoryId === id).map((run) => run.id);
  await updateRunRefs(path, { keep: [], release });
}

/** Forgets a repository and all that hangs on it. Of files, only those that Fixpoint made go. */
export async function removeRepository(
  app: App,
  actor: string,
  repositoryId: string,
): Promise<void> {
  const repository = await getRepository(app.db, repositoryId);
  const { name, path } = repository;
  // Asked first too, so that a refusal has stopped nothing.
  await stepsToStop(app.db, repository);
  const lock = await stopMeasuring(app, repository);
  try {
    await stopRuns(app, repository);
    // A note of an agent's work that is read later would add the repository again.
    await collectMissedWork(app);
    await releaseCommits(app, repository);
    await deleteRepository(app.db, repositoryId);
  } finally {
    lock.release();
  }
  app.tryouts.delete(repositoryId);
  app.evaluations.delete(repositoryId);
  app.log.info({ actor, repositoryId, name, path }, 'repository removed');

  await removeScratch(app, evaluationFolder(app, repositoryId));
  await dropDependencies(app.home, path);
  const ownFolder = await ownFolderOf(app, repository);
  if (ownFolder) await inTurn(path, () => removeFolder(ownFolder));
}
