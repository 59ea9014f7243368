import { lineOf } from '@/server/domain/settings/commands';
import type { WorkContext } from '@/server/agents/work-context';
import { groupTasks } from '@/server/domain/findings/assignments';
import { dispatchMessage, protocolIssue } from '@/server/domain/runs/dispatch-message';
import { allowedKinds } from '@/server/domain/runs/objections';
import type { DispatchAgent } from '@/server/domain/runs/protocol';
import {
  isUnplacedFailure,
  type FixJob,
  type FixTask,
  type GroupResult,
  type GroupProposal,
} from '@/server/fixers/fix-job';
import { maskStrings, safeText, withActivity } from '@/server/fixers/safe-text';
import { sideBySide } from '@/server/fixers/side-by-side';
import { followTasks, startingPoint } from '@/server/fixers/starting-point';
import { decodeLines } from '@/server/git/files/decode-source';
import { openBackground, type Background } from './background';
import { chooseFixer } from './choose-fixer';
import type { Assignment, Fixer } from './fixer';
import { keepForm } from './keep-form';
import { withReproductions } from './plant-tests';
import { REWRITES, rewritesMayMend } from './rewrite-fixer';

const LONGEST_PATCH = 60_000;

/** The groups of the last attempt that failed at any of these tasks. */
function lastFailures({ earlier }: FixJob, tasks: FixTask[]): GroupResult[] {
  return (earlier.at(-1) ?? []).filter(
    ({ outcome, taskIds }) =>
      outcome !== 'accepted' && tasks.some(({ id }) => taskIds.includes(id)),
  );
}

/** A group's reasons, then the output behind them. */
function whyItFailed({ reasons, proof }: GroupResult): string[] {
  const evidence = proof.gates.flatMap((gate) => (gate.status === 'failed' ? gate.evidence : []));
  const outputs = evidence.filter(({ text }) => text.trim() !== '');
  return [...reasons, ...outputs.map(({ label, text }) => `${label}:\n${text}`)];
}

/** The DISPATCH_AGENT message for one group. It is the same, masked, for the fixer and the log. */
async function dispatchFix(
  { config, env, sessionId }: WorkContext,
  job: FixJob,
  { tasks, background }: { tasks: FixTask[]; background: Background },
): Promise<DispatchAgent> {
  const failures = lastFailures(job, tasks);
  const patches = failures.map(({ patch }) => decodeLines(Buffer.from(patch))).join('');
  const previous = {
    patch: await safeText(env, patches, LONGEST_PATCH),
    reasons: failures.flatMap(whyItFailed),
  };
  const { enabled, ...limits } = config.scope_check;
  const message = dispatchMessage('fix', config, {
    task_id: tasks[0]?.id ?? '',
    parent_session: sessionId,
    ...background,
    issues: tasks.map((task) => protocolIssue(task, task.finding)),
    guidance: job.guidance,
    attempt: job.attempt,
    allowed: allowedKinds(job.allowances),
    previous_attempt: failures.length > 0 ? previous : null,
    ...(enabled ? { scope: limits } : {}),
    checks: config.checks.map(lineOf),
  });
  return maskStrings(env, message);
}

const LONGEST_NOTE = 8000;
const LONGEST_SUMMARY = 1000;

/** Whether the last attempt resolved this task, and was rejected for the sake of another. */
function wasHeldBack(job: FixJob, task: FixTask): boolean {
  const verdicts = lastFailures(job, [task]).flatMap(({ proof }) => proof.verdicts);
  const failed = verdicts.filter(({ verdict }) => verdict === 'not_resolved');
  return failed.length > 0 && failed.every(({ taskId }) => taskId !== task.id);
}

/** Tasks that share a file go to one fixer, unless some are known to hold the others back. */
function planGroups(job: FixJob, tasks: FixTask[], fixer: Fixer): FixTask[][] {
  const isPromising = (task: FixTask): boolean =>
    fixer.name === REWRITES ? rewritesMayMend(task, tasks) : wasHeldBack(job, task);
  const assignable = tasks.map((task) => {
    const files = (isUnplacedFailure(task) ? tasks : [task]).flatMap(
      ({ finding }) => finding.file ?? [],
    );
    return { id: task.id, priority: task.finding.priority, files, task };
  });
  return groupTasks(assignable)
    .map((group) => group.map(({ task }) => task))
    .flatMap((group) => [group.filter(isPromising), group.filter((task) => !isPromising(task))])
    .filter((group) => group.length > 0);
}

async function runFixer(
  context: WorkContext,
  fixer: Fixer,
  assignment: Omit<Assignment, 'say'>,
): Promise<GroupProposal> {
  const { env, progress } = context;
  const taskIds = assignment.tasks.map(({ id }) => id);
  const label = `Fix ${taskIds.join(', ')}`;
  progress.message(assignment.message);
  const work = await progress.span(label, () =>
    withActivity(context, label, (say) =>
      withReproductions(context.repo, assignment, async (base) => {
        const own = { ...assignment, base, say };
        return keepForm(context.repo, own, await fixer.fix(context, own));
      }),
    ),
  );
  const note = await safeText(env, work.note.trim(), LONGEST_NOTE);
  const error = work.error === null ? null : await safeText(env, work.error, LONGEST_SUMMARY);
  progress.message({
    message_type: 'AGENT_RESPONSE',
    agent_type: 'fix',
    success: error === null,
    summary: error ?? (await safeText(env, note, LONGEST_SUMMARY)),
  });
  return { taskIds, fixer: fixer.name, patch: work.patch, note, error };
}

/** The `fixing` step: one patch for each group of tasks. Nothing here judges them. */
export async function proposeFix(context: WorkContext, job: FixJob): Promise<GroupProposal[]> {
  const { repo } = context;
  const fixer = chooseFixer(context, job);
  const base = await startingPoint(repo, job);
  const open = await followTasks(repo, { from: job.reviewed.head, to: base }, job.tasks);
  const backgroundFor = await openBackground(context, job, base);
  return sideBySide(context, planGroups(job, open, fixer), async (own, tasks) => {
    const message = await dispatchFix(own, job, { tasks, background: await backgroundFor(tasks) });
    return runFixer(own, fixer, { base, tasks, message });
  });
}
