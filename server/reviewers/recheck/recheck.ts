import type { WorkContext } from '@/server/agents/work-context';
import { FixpointError, messageOf } from '@/server/domain/errors';
import { isArgued, isJudgement, type FindingDraft } from '@/server/domain/findings/finding';
import { taskTextFor } from '@/server/domain/findings/task';
import { protocolIssue } from '@/server/domain/runs/dispatch-message';
import type { TaskVerdict } from '@/server/domain/runs/proof';
import type { DispatchAgent } from '@/server/domain/runs/protocol';
import { count } from '@/server/domain/words';
import { newLedger } from '@/server/reviewers/ask-models/panel';
import { openFix } from '@/server/reviewers/change/open-change';
import { findingLine } from '@/server/reviewers/prompts/prompt-text';
import { openSession, type Session } from '@/server/reviewers/review-session';
import { dispatchFor } from '@/server/reviewers/run-reviewer';
import { findNewFaults } from './find-new-faults';
import { judgeFix } from './judge-fix';
import { recheckComputed } from './recheck-computed';
import { recheckShown } from './recheck-shown';

export interface RecheckRequest {
  /** The base of the reviewed change, whose rules also hold for the fix. */
  reviewBase: string | null;
  /** The commits on either side of the fix. */
  before: string;
  after: string;
  tasks: { id: string; finding: FindingDraft }[];
}

export interface Recheck {
  /** One for each task, in order. */
  verdicts: TaskVerdict[];
  /** Blocking faults that the patch brought, grounded and verified. */
  newFaults: FindingDraft[];
}

function intentOf({ tasks }: RecheckRequest): string {
  const findings = tasks.map(({ finding }) => findingLine(finding)).join('\n');
  return `This change is a fix for the findings below. Whether it mends them is judged elsewhere: report only faults that it adds.\n${findings}`;
}

async function verdictsOn(
  session: Session,
  { before, after, tasks }: RecheckRequest,
): Promise<TaskVerdict[]> {
  const ledger = newLedger('re-review');
  const computed = tasks.filter(({ finding }) => !isJudgement(finding) && !finding.demonstration);
  const judged = tasks.filter(({ finding }) => isArgued(finding));
  const request = { base: session.change.base, before, after, tasks: computed };
  const answers = await Promise.all([
    computed.length > 0 ? recheckComputed(session.context, request) : [],
    ...judged.map((task) => judgeFix(session, task, ledger)),
  ]);
  const verdicts = answers.flat();
  for (const {
    id,
    finding: { demonstration },
  } of tasks) {
    if (!demonstration) continue;
    const judgement = await recheckShown(session.context, { before, after }, demonstration);
    verdicts.push({ taskId: id, ...judgement, judgedBy: 'running the tests' });
  }
  return tasks.flatMap(({ id }) => verdicts.filter(({ taskId }) => taskId === id));
}

async function reviewFix(
  session: Session,
  request: RecheckRequest,
  dispatch: DispatchAgent,
): Promise<Recheck> {
  const { reviewBase: trusted, before, tasks } = request;
  if (session.panel.problem) throw new FixpointError('bad_input', session.panel.problem);
  const verdicts = await verdictsOn(session, request);
  const unmended = tasks
    .filter((_task, index) => verdicts[index]?.verdict !== 'resolved')
    .map(({ finding }) => finding);
  const newFaults = await findNewFaults(session, { dispatch, trusted, before, unmended });
  return { verdicts, newFaults };
}

function responseTo({ verdicts, newFaults }: Recheck): { success: boolean; summary: string } {
  const resolved = verdicts.filter(({ verdict }) => verdict === 'resolved').length;
  return {
    success: newFaults.length === 0 && verdicts.every(({ verdict }) => verdict !== 'not_resolved'),
    summary: `${resolved} of ${count(verdicts.length, 'finding')} resolved; ${count(newFaults.length, 'new fault')}.`,
  };
}

async function sessionFor(context: WorkContext, request: RecheckRequest): Promise<Session> {
  const { reviewBase: trusted, before, after } = request;
  const change = await openFix(context, { range: { base: before, head: after }, trusted });
  return openSession(context, change, { intent: intentOf(request), history: [] });
}

/** Only the verdicts, for a patch that has been searched for new faults already. */
export async function judgeFindings(
  context: WorkContext,
  request: RecheckRequest,
): Promise<TaskVerdict[]> {
  return verdictsOn(await sessionFor(context, request), request);
}

/**
 * The targeted re-review of a fix: a verdict on each finding by whatever raised it, and a search
 * of the patch for new faults. Rejects if a model or an analyser fails, so that it never passes.
 */
export async function recheck(context: WorkContext, request: RecheckRequest): Promise<Recheck> {
  const { tasks } = request;
  const session = await sessionFor(context, request);
  const issues = tasks.map(({ id, finding }) =>
    protocolIssue({ id, ...taskTextFor(finding) }, finding),
  );
  const dispatch = dispatchFor(session, 'verify', tasks.map(({ id }) => id).join(','), issues);
  const response = { message_type: 'AGENT_RESPONSE', agent_type: 'verify' } as const;

  context.progress.message(dispatch);
  try {
    const result = await reviewFix(session, request, dispatch);
    context.progress.message({ ...response, ...responseTo(result) });
    return result;
  } catch (error) {
    context.progress.message({ ...response, success: false, summary: messageOf(error) });
    throw error;
  }
}
