import type { WorkContext } from '@/server/agents/work-context';
import type { WorkResult } from '@/server/domain/agent-work/work-brief';
import type { KnownFinding } from '@/server/domain/findings/finding';
import { runsTests } from '@/server/domain/settings/config';
import { lookAtWork } from '@/server/fixers/agent-work/look-at-work';
import {
  accountForFaults,
  proveWork,
  type ProvenWork,
} from '@/server/fixers/agent-work/prove-work';
import { stopTimeFor } from '@/server/fixers/agent-work/run-work';
import { reviewChange } from '@/server/reviewers/review-change';
import type { ReviewOutcome, ReviewRequest } from '@/server/reviewers/review-outcome';
import type { App } from '@/server/services/app';
import { resolveRunConfig } from '@/server/services/settings/resolve-config';
import type { Run } from '@/server/store/runs/runs';
import { stepsOfRun } from '@/server/store/runs/steps';
import type { CheckRun } from '@/server/workspace/checks';
import { inTime } from '@/server/workspace/in-time';
import { checkBefore } from '@/server/workspace/tests/remembered-runs';
import type { StepInput } from './step-work';

const LONG_GONE_MS = 60_000;

export interface ReviewedRun extends ReviewOutcome {
  /** Null unless the run is of an agent's work. */
  workResult: WorkResult | null;
}

/** The checks on the reviewed commit, where a finding waits on them and a review may run tests. */
async function checkAgain(
  context: WorkContext,
  head: string,
  earlier: KnownFinding[],
): Promise<CheckRun | null> {
  const { config } = context;
  const isWanted = earlier.some(
    ({ origin, status }) => origin.kind === 'proof' && origin.check && status === 'open',
  );
  if (!isWanted || !runsTests(config)) return null;
  const stopAt = Date.now() + config.run_tests.budget_seconds * 1000;
  return inTime(context, stopAt, (timed) => checkBefore(timed, head));
}

/** Any other review must still account for what the gates raised earlier. */
async function reviewOther(context: WorkContext, request: ReviewRequest): Promise<ReviewedRun> {
  const { head } = request;
  const outcome = await reviewChange(context, {
    ...request,
    observe: async ({ observedEarlier: earlier }) => {
      const after = await checkAgain(context, head, earlier);
      const now = { head, since: null, after, found: [], wasSought: () => false };
      return { ...(await accountForFaults(context, earlier, now)), failure: null };
    },
  });
  return { ...outcome, workResult: null };
}

async function untrustedChecks(app: App, run: Run): Promise<string[]> {
  const { checks, check_agent_work: isWanted } = run.settings;
  if (checks.length > 0 || !isWanted || !run.workBrief?.byHook) return [];
  const { untrusted } = await resolveRunConfig(app, run);
  if (!untrusted?.values.checks?.length) return [];
  return [`The checks in ${untrusted.file} did not run. Trust them with "fixpoint trust".`];
}

/** No hook waits for a review that a person retries, or that a worker takes up late or again. */
async function stopTimeOf({ app, run, step }: StepInput): Promise<number | null> {
  const deadline = run.workBrief?.deadline;
  if (!deadline || step.token > 1 || Date.now() > deadline + LONG_GONE_MS) return null;
  return (await stepsOfRun(app.db, run.id)).length > 1 ? null : stopTimeFor(deadline);
}

/** Reviews a run's change. An agent's work goes through the gates meanwhile. */
export async function reviewRun(input: StepInput, asked: ReviewRequest): Promise<ReviewedRun> {
  const { app, run, context } = input;
  const brief = run.workBrief;
  const isTriggered = brief !== null || run.trigger === 'commit';
  const request = { ...asked, sparesProse: isTriggered && !context.config.review_prose };
  if (!brief) return reviewOther(context, request);

  const work = {
    brief,
    base: run.baseCommit,
    head: run.commit,
    stopAt: await stopTimeOf(input),
  };
  const over = new AbortController();
  const signal = AbortSignal.any([context.signal, over.signal]);
  const looking = lookAtWork({ ...context, signal }, work);
  const looked = Promise.allSettled([looking]);
  let proven: ProvenWork | undefined;
  try {
    const outcome = await reviewChange(context, {
      ...request,
      disputes: brief.disputes,
      ...(brief.byHook && { hurry: { stopAt: work.stopAt, after: looked } }),
      observe: async (review) => {
        // A fix of prose asks no model either.
        const models = review.asksModels ? context.models : { for: () => [] };
        proven = await proveWork({ ...context, models }, { work, look: await looking }, review);
        return proven;
      },
    });
    const { hearings, unread } = outcome;
    const withdrawn = hearings.flatMap(({ title, isWithdrawn, reason }) =>
      isWithdrawn ? `The agent disputed “${title}”, and the verifier withdrew it. ${reason}` : [],
    );
    const notices = [
      ...(proven?.notices ?? []),
      ...withdrawn,
      ...unread,
      ...(await untrustedChecks(app, run)),
    ];
    return {
      ...outcome,
      warnings: [...outcome.warnings, ...notices],
      workResult: {
        gates: proven?.gates ?? [],
        fixProof: proven?.fixProof ?? null,
        hearings,
        notices,
      },
    };
  } finally {
    // The checks must have ended before the step's folder is removed.
    over.abort();
    await looked;
  }
}
