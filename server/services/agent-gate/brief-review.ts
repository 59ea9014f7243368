import { requestIn } from '@/server/domain/agent-work/conversation';
import type { Dispute } from '@/server/domain/agent-work/disputes';
import type { HandedFix, HandedTask, WorkBrief } from '@/server/domain/agent-work/work-brief';
import { isBlocker } from '@/server/domain/findings/eligibility';
import { whereItIsNow } from '@/server/domain/findings/finding';
import { draftOf } from '@/server/reviewers/findings/candidate';
import type { Store } from '@/server/store/database/database';
import { currentFindings } from '@/server/store/topics/topic-findings';
import { latestGatedRun } from '@/server/store/topics/topics';
import type { AgentWork } from './agent-work';

const MOST_DISPUTES = 100;

/** How the work came to the gate. */
export interface Arrival {
  byHook?: boolean;
  deadline?: number;
  /** Those that the agent has just raised. */
  disputes?: Dispute[];
}

/**
 * The tasks that the work may claim to fix. Until a fix is accepted, each try is judged from where
 * the first began, so that a trick cannot be played in one try and relied on in the next.
 */
async function fixOf(store: Store, { session, run }: AgentWork): Promise<HandedFix | null> {
  if (!run) return null;
  const earlier = run.workBrief?.fix ?? null;
  const isAlone = session.blockedOn === run.id;
  const findings = await currentFindings(store, run.topicId);
  const dismissed = findings
    .filter(({ status }) => status === 'dismissed')
    .map((one) => draftOf(whereItIsNow(one)));
  const tasks = findings.flatMap((finding) => {
    const { task, identity } = finding;
    if (!task || !isBlocker(finding, run.settings)) return [];
    return { id: task.key, identity, finding: draftOf(whereItIsNow(finding)) };
  });
  const isStillOpen = earlier?.tasks.some((old) => tasks.some((t) => t.identity === old.identity));
  const level = run.workResult?.fixProof?.level;
  if (earlier && (level === 'rejected' || !run.workResult || (!level && isStillOpen))) {
    const isExcused = ({ identity }: HandedTask): boolean =>
      findings.some((one) => one.identity === identity && one.status === 'dismissed');
    const owed = earlier.tasks.filter((task) => !isExcused(task));
    return { ...earlier, tasks: owed, isAlone: isAlone && earlier.isAlone };
  }
  return tasks.length > 0 ? { start: run.commit, tasks, dismissed, isAlone } : null;
}

export async function briefReview(
  store: Store,
  work: AgentWork,
  { topicId, ...arrival }: Arrival & { topicId: string },
): Promise<WorkBrief> {
  const { base, conversation, intent } = work.session;
  // A dispute is the branch's, so that a new session is not sent after the finding again.
  const earlier = (await latestGatedRun(store, topicId))?.workBrief?.disputes ?? [];
  return {
    since: base,
    request: conversation.length > 0 ? requestIn(conversation) : intent,
    byHook: arrival.byHook ?? false,
    deadline: arrival.deadline ?? null,
    fix: await fixOf(store, work),
    disputes: [...earlier, ...(arrival.disputes ?? [])].slice(-MOST_DISPUTES),
  };
}
