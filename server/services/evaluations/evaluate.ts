import { randomUUID } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { FixpointError } from '@/server/domain/errors';
import type { Estimate, Evaluation } from '@/server/domain/evaluation/evaluation';
import { tryLock } from '@/server/platform/folder-lock';
import { sha256 } from '@/server/platform/hash';
import type { App } from '@/server/services/app';
import { removeScratch } from '@/server/services/steps/scratch';
import { latestWithResults } from '@/server/store/evaluations';
import { getRepository } from '@/server/store/repositories';
import { stopJob, type Job, type JobEnd, type Ran, type Workplace } from './job';
import { planEvaluation, type EvaluationOrder } from './plan-evaluation';
import { runEvaluation } from './run-evaluation';

const POLL_MS = 250;

export interface JobRef {
  repositoryId: string;
  jobId: string;
}

export interface JobProgress {
  lines: string[];
  end: { kind: 'planned'; estimate: Estimate } | ({ kind: 'ran' } & Ran) | null;
}

export function evaluationFolder(app: App, repositoryId: string): string {
  return join(app.home, 'evaluations', repositoryId);
}

/** The lock keeps two processes from paying for the same reviews, and a killed one does not keep it. */
function startJob(
  app: App,
  { repositoryId, order }: { repositoryId: string; order: string },
  work: (place: Workplace) => Promise<JobEnd>,
): JobRef {
  const folder = evaluationFolder(app, repositoryId);
  const lock = tryLock(join(folder, 'lock'));
  if (!lock) {
    throw new FixpointError(
      'conflict',
      'Another evaluation of this repository is under way. Wait for it, or end it with Ctrl-C ' +
        'or "fixpoint evaluate --stop".',
    );
  }
  const stop = new AbortController();
  const lines: string[] = [];
  const scratch = join(folder, 'work');

  async function inScratch(): Promise<JobEnd> {
    try {
      await mkdir(scratch, { recursive: true });
      return await work({ scratch, signal: stop.signal, say: (line) => lines.push(line) });
    } finally {
      await removeScratch(app, scratch);
      lock?.release();
    }
  }

  const stopped = new FixpointError('unavailable', 'Stopped before anything was spent.');
  const done = inScratch()
    .catch((error: unknown): JobEnd => {
      return { kind: 'failed', error: error === stop.signal.reason ? stopped : error };
    })
    .then((end) => void (job.end = end));
  const job: Job = { id: randomUUID(), order, lines, stop, end: null, done };
  app.evaluations.set(repositoryId, job);
  return { repositoryId, jobId: job.id };
}

function findJob(app: App, { repositoryId, jobId }: JobRef): Job {
  const job = app.evaluations.get(repositoryId);
  if (job?.id === jobId) return job;
  throw new FixpointError(
    'conflict',
    'The server restarted, or another evaluation began. Run the command again: finished reviews are kept.',
  );
}

/** Chooses the cases and estimates their cost. The same order joins an evaluation under way. */
export async function prepareEvaluation(app: App, asked: EvaluationOrder): Promise<JobRef> {
  const repository = await getRepository(app.db, asked.repositoryId);
  const order = sha256(JSON.stringify(asked));
  const job = app.evaluations.get(repository.id);
  if (job?.order === order && !job.end) return { repositoryId: repository.id, jobId: job.id };
  return startJob(app, { repositoryId: repository.id, order }, async (place) => {
    return { kind: 'planned', plan: await planEvaluation(app, { ...asked, repository }, place) };
  });
}

/** Runs exactly what a finished preparation estimated. */
export function startEvaluation(app: App, actor: string, ref: JobRef): JobRef {
  const { end, order } = findJob(app, ref);
  if (end?.kind !== 'planned') {
    throw new FixpointError('conflict', 'There is no estimate to go by. Run the command again.');
  }
  app.log.info({ actor, repositoryId: ref.repositoryId }, 'evaluation started');
  return startJob(app, { ...ref, order }, async (place) => {
    return { kind: 'ran', ...(await runEvaluation(app, end.plan, place)) };
  });
}

/** Waits a moment for the job to end. A job that failed throws its error here. */
export async function pollEvaluation(
  app: App,
  ref: JobRef & { after: number },
): Promise<JobProgress> {
  const job = findJob(app, ref);
  await Promise.race([job.done, sleep(POLL_MS)]);
  const { end } = job;
  if (end?.kind === 'failed') throw end.error;
  return {
    lines: job.lines.slice(ref.after),
    end: end?.kind === 'planned' ? { kind: 'planned', estimate: end.plan.estimate } : end,
  };
}

/** False if none was under way. */
export async function stopEvaluation(app: App, repositoryId: string): Promise<boolean> {
  const job = app.evaluations.get(repositoryId);
  if (!job || job.end) return false;
  await stopJob(job);
  return true;
}

export function latestEvaluation(
  app: App,
  repositoryId: string | null,
): Promise<Evaluation | null> {
  return latestWithResults(app.db, repositoryId);
}
