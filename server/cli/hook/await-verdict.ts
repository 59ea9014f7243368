import { withSessionHere } from '@/server/cli/session/open-session';
import type { Session } from '@/server/cli/session/session';
import type { GateAnswer, HookEvent, HookStep } from '@/server/domain/agent-gate';
import { obeyProxyVariables } from '@/server/platform/proxy';

/** One for each checkout that changed, and for each review that another run superseded meanwhile. */
const MOST_WAITS = 20;

async function waitForReview(session: Session, runId: string, until: AbortSignal): Promise<void> {
  await session.work(runId, until);
  for (let after = 0; !until.aborted;) {
    const { events, busy } = await session.api.runs.poll.query({ runId, after });
    if (!busy) return;
    after = events.at(-1)?.number ?? after;
  }
}

function unfinished(runId: string, { url }: Session): GateAnswer {
  const next = url ? `It goes on at ${url}/runs/${runId}` : `Go on with "fixpoint retry ${runId}"`;
  const text = `Fixpoint's review did not finish in time, so this work is recorded as unreviewed. ${next}.`;
  return { kind: 'notice', text };
}

/** Asks the gate, unless `first` is its answer already, and waits for the review that it names. */
export async function awaitVerdict(
  event: HookEvent,
  { first, deadline }: { first: HookStep | null; deadline: number },
): Promise<GateAnswer> {
  await obeyProxyVariables();
  const until = AbortSignal.timeout(Math.max(0, Math.round(deadline - Date.now())));
  return withSessionHere(async (session) => {
    const { hook } = session.api.gate;
    let step = first ?? (await hook.mutate({ event, deadline }));
    for (let waits = 0; step.kind === 'wait'; waits += 1) {
      if (until.aborted || waits === MOST_WAITS) return unfinished(step.runId, session);
      await waitForReview(session, step.runId, until);
      step = await hook.mutate({ event, deadline, awaited: step.runId });
    }
    return step;
  });
}
