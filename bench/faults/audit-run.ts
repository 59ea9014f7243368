import type { Api } from '@/bench/support/server';
import type { DrivenRun } from './drive-run';
import type { ReviewCall } from './unreliable-model';

type Steps = Awaited<ReturnType<Api['runs']['get']['query']>>['steps'];

export interface Audit {
  /** Every promise that the run broke. */
  violations: string[];
  /** Reviewers that had finished when their step was interrupted, and were not called again. */
  reviewersKept: number;
}

/** For each reviewer that finished and was then started again: did the model hear from it? */
function restartedReviewers(steps: Steps, calls: ReviewCall[]): { paidAgain: boolean }[] {
  return steps.flatMap(({ kind, spans, finishedAt }) =>
    ['test', 'value'].flatMap((reviewer) => {
      const tries = kind === 'review' ? spans.filter(({ name }) => name.startsWith(reviewer)) : [];
      const finished = tries.slice(0, -1).find((span) => span.finishedAt && !span.failed);
      const since = Date.parse(finished?.finishedAt ?? '');
      const own = calls.filter((call) => call.reviewer === reviewer);
      // A span also ends when its call is cut short, but then well before the answer.
      if (!own.some(({ answeredAt }) => answeredAt < since)) return [];
      return { paidAgain: own.some(({ at }) => at > since && at < Date.parse(finishedAt ?? '')) };
    }),
  );
}

export async function auditRun(api: Api, run: DrivenRun, calls: ReviewCall[]): Promise<Audit> {
  const { runId, repo, mark, problem } = run;
  if (problem) return { violations: [`${runId}: ${problem}`], reviewersKept: 0 };
  const { reviews, tasks, attempts, steps } = await api.runs.get.query({ runId });
  const { events } = await api.runs.poll.query({ runId, after: 0 });
  const restarted = restartedReviewers(
    steps,
    calls.filter(({ prompt }) => prompt.includes(mark)),
  );
  const paidAgain = restarted.filter((reviewer) => reviewer.paidAgain).length;
  const counts = {
    reviews: [reviews.length, 2],
    tasks: [tasks.length, 1],
    attempts: [attempts.length, 1],
    'proofs from the sandbox': [
      attempts.filter(({ proof }) => proof?.sandboxed).length,
      Number(run.isSandboxed),
    ],
    approvals: [events.filter(({ fromState }) => fromState === 'awaiting_approval').length, 1],
    'finished reviewers paid again': [paidAgain, 0],
    'fix branches': [repo.git('branch').split('fixpoint/').length - 1, 1],
    'commits on the branch': [Number(repo.git('rev-list', '--count', 'main..feat/pay')), 2],
    'local edits': [repo.git('status', '--porcelain').length, 0],
    'faults left': [repo.read('src/agent.js').split('false').length - 1, 0],
  };
  const violations = Object.entries(counts)
    .filter(([, [actual, expected]]) => actual !== expected)
    .map(([name, [actual, expected]]) => `${runId}: ${actual} ${name}, not ${expected}`);
  return { violations, reviewersKept: restarted.length - paidAgain };
}
