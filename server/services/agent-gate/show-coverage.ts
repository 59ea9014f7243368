import { bucketsOf, type Period } from '@/server/domain/insights/period';
import type { RunState } from '@/server/domain/runs/state-machine';
import type { App } from '@/server/services/app';
import { tallyAgentTasks, type AgentTaskTally } from '@/server/store/agent-gate/agent-tasks';
import { collectMissedWork } from './collect-missed-work';

const MOST_LISTED = 50;

const REASONS: Partial<Record<RunState, string>> = {
  queued: 'Its review has not started.',
  reviewing: 'Its review has not finished.',
  complete: 'A person waived its review.',
  cancelled: 'Its review was cancelled.',
  superseded: 'A newer run replaced its review before that had finished.',
};

interface UnreviewedTask {
  id: string;
  title: string;
  repository: string | null;
  finishedAt: Date;
  reason: string;
  run: { id: string; state: RunState; branch: string } | null;
}

export type Coverage = Omit<AgentTaskTally, 'listed'> & { listed: UnreviewedTask[] };

/** How many of the tasks that agents finished were reviewed, and which were not. */
export async function showCoverage(
  app: App,
  { repositoryId, period }: { repositoryId: string | null; period: Period },
): Promise<Coverage> {
  await collectMissedWork(app);
  const [since] = bucketsOf(period, new Date()).starts;
  const tally = await tallyAgentTasks(app.db, { repositoryId, since, mostListed: MOST_LISTED });
  const listed = tally.listed.map(({ id, title, repository, finishedAt, problem, run }) => ({
    id,
    title,
    repository: repository?.name ?? null,
    finishedAt,
    reason: (run ? (REASONS[run.state] ?? run.problem) : problem) ?? 'Its review did not finish.',
    run: run && { id: run.id, state: run.state, branch: run.branch },
  }));
  return { ...tally, listed };
}
