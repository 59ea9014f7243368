import type { WorkContext } from '@/server/agents/work-context';
import { dispatchMessage, protocolIssue } from '@/server/domain/dispatch-message';
import type { DispatchAgent } from '@/server/domain/protocol';
import type { FixJob, FixTask, GroupResult } from './fix-job';
import { maskStrings, safeText } from './safe-text';

const LONGEST_PATCH = 60_000;

/** The groups of the last attempt that failed at any of these tasks. */
export function lastFailures({ earlier }: FixJob, tasks: FixTask[]): GroupResult[] {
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
export async function dispatchFix(
  { config, env, sessionId }: WorkContext,
  job: FixJob,
  { tasks, reviewedFiles }: { tasks: FixTask[]; reviewedFiles: string[] },
): Promise<DispatchAgent> {
  const failures = lastFailures(job, tasks);
  const patches = failures.map(({ patch }) => Buffer.from(patch).toString()).join('');
  const previous = {
    patch: await safeText(env, patches, LONGEST_PATCH),
    reasons: failures.flatMap(whyItFailed),
  };
  const { enabled, ...limits } = config.scope_check;
  const message = dispatchMessage('fix', config, {
    task_id: tasks[0]?.id ?? '',
    parent_session: sessionId,
    files_modified: reviewedFiles,
    issues: tasks.map((task) => protocolIssue(task, task.finding)),
    guidance: job.guidance,
    attempt: job.attempt,
    previous_attempt: failures.length > 0 ? previous : null,
    ...(enabled ? { scope: limits } : {}),
    checks: config.checks,
  });
  return maskStrings(env, message);
}
