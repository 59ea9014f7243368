import { FixpointError } from '@/server/domain/errors';
import { isBlocker } from '@/server/domain/findings/eligibility';
import type { App } from '@/server/services/app';
import { underRunLock, type RunRef } from '@/server/services/runs/under-run-lock';
import { matchTasks } from '@/server/services/topics/settle-run';
import type { Store } from '@/server/store/database/database';
import type { Finding } from '@/server/store/findings/findings';
import { tasksOfRun, updateTasks, type Task } from '@/server/store/findings/tasks';
import { abandonAttempt, countAttempts } from '@/server/store/runs/attempts';
import { moveRun, requireTransition } from '@/server/store/runs/move-run';
import type { Run, RunFields } from '@/server/store/runs/runs';
import { stepsOfRun } from '@/server/store/runs/steps';
import type { StoredDecision } from '@/server/store/topics/decisions';
import { currentFindings } from '@/server/store/topics/topic-findings';
import { lookUpFindings, recordChoice, type Decided } from './decide';

interface Waiver extends RunRef {
  reason: string;
  /** Go on to apply what was fixed, where otherwise the accepted fix is given up. */
  keepFixes?: boolean;
  /** What to waive. Without it, every blocker that is not kept as fixed; after a failed review, none. */
  findings?: string[];
}

/** Whether it is the review that gave up, and not a fixer. */
export async function failedInReview(store: Store, run: Run): Promise<boolean> {
  if (run.state !== 'failed') return false;
  return ((await stepsOfRun(store, run.id)).at(-1)?.kind ?? 'review') === 'review';
}

async function chooseFindings(
  tx: Store,
  run: Run,
  waiver: Waiver,
  kept: Task[],
): Promise<Finding[]> {
  const waivable = (await currentFindings(tx, run.topicId)).filter(
    (finding) =>
      isBlocker(finding, run.settings) && !kept.some(({ findingId }) => findingId === finding.id),
  );
  if (!waiver.findings) return (await failedInReview(tx, run)) ? [] : waivable;
  const named = await lookUpFindings(tx, run, waiver.findings);
  const odd = named.find(({ id }) => !waivable.some((finding) => finding.id === id));
  if (!odd) return named;
  throw new FixpointError(
    'conflict',
    `"${odd.title}" does not block, or its fix is being kept. Nothing was waived.`,
  );
}

/** Later attempts start afresh, so that they hold nothing of a fix that was given up. */
async function withoutFix(tx: Store, run: Run): Promise<RunFields> {
  const isApplied = run.fixCommit === null || run.fixCommit === run.fixStart;
  const firstAttempt = (await countAttempts(tx, run.id)) + 1;
  return isApplied ? { firstAttempt } : { firstAttempt, fixCommit: null, fixBranch: null };
}

/** Lets an escalated or failed run go on, on a person's word. What is not waived still blocks. */
export async function waiveRun(app: App, actor: string, waiver: Waiver): Promise<Decided> {
  const { reason, keepFixes = false } = waiver;
  let decisions: StoredDecision[] = [];
  const waived = await underRunLock(app, waiver, async (tx, run) => {
    requireTransition(run, 'waive');
    const approved = (await tasksOfRun(tx, run.id)).filter(
      ({ status }) => status === 'in_progress',
    );
    const kept = approved.filter(({ fixCommit }) => keepFixes && fixCommit !== null);
    if (keepFixes && kept.length === 0) {
      throw new FixpointError('conflict', `Run ${run.id} has no accepted fix to keep.`);
    }
    const findings = await chooseFindings(tx, run, waiver, kept);
    const unfixed = approved.filter((task) => !kept.includes(task));
    await updateTasks(tx, unfixed, { status: 'pending', fixCommit: null });
    await abandonAttempt(tx, run.id, 'The run was waived before this attempt was verified.');
    decisions = await recordChoice(tx, run, { actor, choice: { kind: 'waive', reason }, findings });

    const { pending } = await matchTasks(tx, run);
    const move = { actor, reason: `waived: ${reason}` };
    if (keepFixes) return moveRun(tx, run, { ...move, transition: 'keep_fixes' });
    const transition = pending > 0 ? 'waive_some' : 'waive';
    return moveRun(tx, run, { ...move, transition, fields: await withoutFix(tx, run) });
  });
  return { ...waived, decisions: decisions.map(({ id }) => id) };
}
