import { existsSync } from 'node:fs';
import { resolveCommit } from '@/server/git/refs';
import { readServerAddress } from '@/server/platform/server-address';
import type { App } from '@/server/services/app';
import { cloneFolder } from '@/server/services/repositories/own-folders';
import { refreshClone } from '@/server/services/repositories/reach-remote';
import { getRepository, type Repository } from '@/server/store/repositories';
import { getRun } from '@/server/store/runs/runs';
import { findStep } from '@/server/store/runs/steps';

/** The repository's own path where this host has it, else this host's clone of it. */
export function repositoryFolder(app: App, { path, cloneUrl }: Repository): string {
  return cloneUrl && !existsSync(path) ? cloneFolder(app, cloneUrl) : path;
}

async function holds(folder: string, commit: string): Promise<boolean> {
  return existsSync(folder) && (await resolveCommit(folder, commit)) !== null;
}

/**
 * Whether this worker can do a step, cloning or fetching if that is what it takes. Hosts that are
 * set up alike have different folders at the same path, so only a worker on the server's data
 * folder may write to the repository or to `export_dir`.
 */
export async function canReachRepository(app: App, stepId: string): Promise<boolean> {
  if (readServerAddress(app.home)) return true;
  const step = await findStep(app.db, stepId);
  if (!step || step.kind === 'apply') return false;
  const run = await getRun(app.db, step.runId);
  if (run.settings.export_dir) return false;

  const repository = await getRepository(app.db, run.repositoryId);
  const folder = repositoryFolder(app, repository);
  if (await holds(folder, run.fixStart)) return true;
  if (!repository.cloneUrl) return false;
  await refreshClone(app, repository.cloneUrl, folder).catch((err: unknown) =>
    app.log.warn({ runId: run.id, err }, 'cannot fetch the repository; left to the server'),
  );
  // A fix on top of an applied one starts from a commit that was never pushed.
  return holds(folder, run.fixStart);
}
