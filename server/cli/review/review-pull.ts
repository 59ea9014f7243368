import { setTimeout as sleep } from 'node:timers/promises';
import { shortCommit } from '@/server/domain/words';
import { withAnswerCache } from '@/server/cli/session/answer-cache';
import { tell } from '@/server/cli/output';
import type { Session } from '@/server/cli/session/session';
import { waitForRun } from '@/server/cli/wait-for-run';

const PAUSE_MS = 200;
/** How long a command outlasts a forge that does not take what it says. */
const PATIENCE_MS = 20_000;

type Order = Parameters<Session['api']['pulls']['reviewAt']['mutate']>[0];

export interface PullEnding {
  /** Null where the pull request waits for a maintainer. */
  runId: string | null;
  /** Why something could not be read from the forge or said there. */
  problem: string | null;
}

async function seeThrough(session: Session, order: Order): Promise<PullEnding> {
  const { pulls, runs } = session.api;
  // In CI nobody is there to vouch for a fork.
  const { topicId, run } = await pulls.reviewAt.mutate({ ...order, isAsked: !process.env.CI });
  if (run) tell(`Run ${run.id}: ${run.branch} at ${shortCommit(run.commit)}`);
  const cursors = new Map<string, number>(run ? [[run.id, run.lastEvent]] : []);
  let failingSince: number | null = null;
  for (;;) {
    await session.send(topicId);
    const { runId, notice, isBusy, problem } = await pulls.progress.query({ topicId });
    if (runId) {
      await waitForRun(session, { id: runId, lastEvent: cursors.get(runId) ?? 0 });
      cursors.set(runId, (await runs.get.query({ runId })).run.lastEvent);
    }
    failingSince = problem ? (failingSince ?? Date.now()) : null;
    if (!isBusy || (failingSince && Date.now() - failingSince > PATIENCE_MS)) {
      if (notice) tell(`${notice}.`);
      return { runId: notice ? null : runId, problem };
    }
    await sleep(PAUSE_MS);
  }
}

/** Reviews a pull request, and stays until all is said and every reply has been acted on. */
export async function reviewPull(
  session: Session,
  order: Order,
  folder?: string,
): Promise<PullEnding> {
  if (folder === undefined) return seeThrough(session, order);
  const { source, subject } = await session.api.pulls.locate.mutate({ url: order.url });
  return withAnswerCache(session, { folder, source, subject }, () => seeThrough(session, order));
}
