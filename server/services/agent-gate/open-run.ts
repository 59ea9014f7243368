import { NO_TRIGGER } from '@/server/domain/agent-gate';
import { REVIEW_TYPES } from '@/server/domain/reviews/review-type';
import type { CheckoutSnapshot } from '@/server/git/ranges/agent-checkout';
import type { AgentSession } from '@/server/store/agent-gate/agent-sessions';
import type { Store } from '@/server/store/database/database';
import { appendEvents } from '@/server/store/runs/events';
import { insertRun, lockRun, type Run } from '@/server/store/runs/runs';
import { saveTopic } from '@/server/store/topics/topics';
import { GATE, type GatedWork } from './agent-work';

const LONGEST_TITLE = 120;

export function titleOf(text: string | null | undefined, branch: string): string {
  const [line = ''] = (text ?? '').trim().split('\n');
  if (line.length > LONGEST_TITLE) return `${line.slice(0, LONGEST_TITLE - 1)}…`;
  return line || `An agent's work on ${branch}`;
}

export async function placeOf(
  tx: Store,
  { repositoryId }: AgentSession,
  now: CheckoutSnapshot,
): Promise<Pick<Run, 'topicId' | 'branch' | 'onBranch' | 'commit' | 'fixStart' | 'uncommitted'>> {
  const { branch, onBranch, uncommitted, head } = now;
  const topicId = await saveTopic(tx, repositoryId, now.topicKey);
  return { topicId, branch, onBranch, uncommitted, commit: head, fixStart: head };
}

export async function insertWorkingRun(
  tx: Store,
  { session, settings }: GatedWork,
  now: CheckoutSnapshot,
): Promise<Run> {
  const run = await insertRun(tx, {
    ...(await placeOf(tx, session, now)),
    repositoryId: session.repositoryId,
    state: 'working',
    title: titleOf(session.intent, now.branch),
    trigger: NO_TRIGGER,
    sessionId: session.id,
    checkout: session.checkout,
    baseCommit: session.base,
    settingsCommit: session.settingsCommit,
    reviewers: [...REVIEW_TYPES],
    settings: settings.config,
    commandLineConfig: session.commandLineConfig,
    warnings: settings.warnings,
  });
  const text = `agent at work in session ${session.id}`;
  await appendEvents(tx, run.id, [
    { kind: 'transition', actor: GATE, text, fromState: null, toState: 'working' },
  ]);
  return run;
}

/** The run in which a watcher shows the agent at work, else a new one. */
export async function workingRun(tx: Store, work: GatedWork, now: CheckoutSnapshot): Promise<Run> {
  const { watchRunId } = work.session;
  const watched = watchRunId ? await lockRun(tx, watchRunId) : null;
  return watched?.state === 'working' ? watched : insertWorkingRun(tx, work, now);
}
