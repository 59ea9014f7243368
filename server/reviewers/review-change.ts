import { namesOwnModels } from '@/server/agents/connect-models';
import type { WorkContext } from '@/server/agents/work-context';
import type { Observed, ReviewSoFar } from '@/server/domain/agent-work/observed';
import { showsGap } from '@/server/domain/findings/demonstration';
import { blocks } from '@/server/domain/findings/eligibility';
import type { KnownFinding, TrackedFinding } from '@/server/domain/findings/finding';
import { REVIEW_TYPES, REVIEWERS, type ReviewType } from '@/server/domain/reviews/review-type';
import { runsTests } from '@/server/domain/settings/config';
import { modelWarnings } from '@/server/models/catalogue';
import { carryFindings } from '@/server/reviewers/findings/carry-findings';
import { openChange } from './change/open-change';
import { isProseAlone } from './change/prose';
import { Experiments, REPRODUCING } from './experiments/experiments';
import { adoptExternal } from './findings/adopt-external';
import { fileOutcomes, skippedCodeWarnings, unreadCodeWarnings } from './report/file-outcomes';
import { writeReport } from './report/write-report';
import type { ReviewerOutcome, ReviewOutcome, ReviewRequest } from './review-outcome';
import { openSession, type Session } from './review-session';
import type { ReviewerWork } from './reviewer-work';
import { dispatchFor, runReviewer } from './run-reviewer';
import { settleFindings } from './settle-findings';

const NO_TRACES = 'No trace source. Give a trace file, or set mlflow.tracking_uri.';

const PROSE_ALONE =
  'Only prose changed, so no model was asked. Set review_prose to have one read it.';

interface Dispatched {
  type: ReviewType;
  work: ReviewerWork | null;
  seconds: number;
}

async function dispatch(session: Session, type: ReviewType): Promise<Dispatched> {
  const { progress } = session.context;
  const { agent } = REVIEWERS[type];
  const message = dispatchFor(session, 'code_review', agent);
  const started = performance.now();
  progress.message(message);
  const work = await progress.span(agent, () => runReviewer(session, type, message));
  return { type, work, seconds: (performance.now() - started) / 1000 };
}

function respond({ progress }: WorkContext, outcome: ReviewerOutcome): void {
  const text = outcome.status === 'completed' ? outcome.report.summary : outcome.reason;
  progress.message({
    message_type: 'AGENT_RESPONSE',
    agent_type: 'code_review',
    success: outcome.status !== 'failed',
    summary: `${REVIEWERS[outcome.type].agent}: ${text}`,
  });
}

function keylessWarnings({ context: { config }, panel, change }: Session): string[] {
  if (panel.models.length > 0 || panel.problem) return [];
  const warnings: string[] = [];
  if (namesOwnModels(config, 'review')) {
    const models = config.models.review.join(', ');
    warnings.push(
      `No API key is set, so ${models} did not review; only the built-in analysers did.`,
    );
  }
  return [...warnings, ...unreadCodeWarnings(change)];
}

/** That a test was allowed to break in one change does not let it break in the next. */
function bearsOn(
  { origin, isCurrent, status, base }: KnownFinding,
  reviewedBase: string | null,
): boolean {
  return (
    origin.kind !== 'experiment' || isCurrent || status !== 'dismissed' || base === reviewedBase
  );
}

/** A test that an agent's work broke is the gates' to report. */
function isSaidIn({ findings }: Observed, { demonstration, lifecycle }: TrackedFinding): boolean {
  if (demonstration?.kind !== 'broken_test' || lifecycle === 'ongoing') return false;
  const said = findings.flatMap(({ origin }) =>
    origin.kind === 'proof' && origin.check === demonstration.command ? origin : [],
  );
  const tests = new Set(said.flatMap((origin) => origin.tests ?? []));
  return said.length > 0 && (demonstration.tests ?? []).every(({ id }) => tests.has(id));
}

/** The test reviewer runs the code, but a bug that it meets is of the value reviewer's kind. */
function fileBugsUnderValue(works: ReviewerWork[]): void {
  if (!works.some(({ type }) => type === 'value')) return;
  for (const finding of works.flatMap(({ candidates }) => candidates)) {
    if (finding.demonstration && !showsGap(finding.demonstration)) finding.reviewType = 'value';
  }
}

function soFar(
  { context: { config }, panel }: Session,
  history: KnownFinding[],
  { findings, carried }: { findings: TrackedFinding[]; carried: ReviewOutcome['carried'] },
): ReviewSoFar {
  const current = history.filter(({ isCurrent }) => isCurrent);
  const waived = new Set(
    current.flatMap(({ status, identity }) => (status === 'waived' ? identity : [])),
  );
  const open = [
    ...findings.filter(
      ({ filter, dismissal, identity }) => !filter && !dismissal && !waived.has(identity),
    ),
    ...current.filter(({ status, identity }) => status === 'open' && carried.has(identity)),
  ];
  return {
    standing: [...findings.map(({ identity }) => identity), ...carried.keys()],
    asksModels: panel.models.length > 0,
    isBlocked: open.some((finding) => blocks(finding, config)),
    observedEarlier: current.filter(
      ({ origin, status }) => origin.kind === 'proof' && status !== 'resolved',
    ),
  };
}

/**
 * Runs the requested reviewers side by side. One that fails is reported as failed, beside the
 * others' findings; this rejects only when the change cannot be read or the run is cancelled.
 */
export async function reviewChange(
  context: WorkContext,
  request: ReviewRequest,
): Promise<ReviewOutcome> {
  const { base, head, attachments } = request;
  const change = await openChange(context, { range: { base, head }, trusted: base, attachments });
  const paths = change.changed.flatMap(({ path, oldPath }) => (oldPath ? [path, oldPath] : path));
  const known = await request.history(paths);
  const history = known.filter(
    (finding) => finding.origin.kind !== 'proof' && bearsOn(finding, base),
  );
  const session = await openSession(context, change, { ...request, history });
  const isSpared = request.sparesProse && request.external.length === 0 && isProseAlone(change);
  const keyless = isSpared ? [] : keylessWarnings(session);
  const spared = isSpared && session.panel.models.length > 0 ? [PROSE_ALONE] : [];
  if (isSpared) session.panel = { ...session.panel, models: [], problem: null };
  session.modelsAlone = request.modelsAlone;
  const types = [...new Set(request.reviewers.length > 0 ? request.reviewers : REVIEW_TYPES)];
  session.reviewers = types;
  const { config } = context;
  const hasTests = config.checks.length > 0 || config.run_tests.enabled === true;
  if (runsTests(config) && hasTests && !isProseAlone(change))
    session.experiments = new Experiments(session, request);
  const dispatched = await Promise.all(types.map((type) => dispatch(session, type)));
  const works = dispatched.flatMap(({ work }) => work ?? []);
  const externalWarnings = await adoptExternal(session, works, request.external);
  fileBugsUnderValue(works);
  const { findings, hearings, reportedConfidence } = await settleFindings(session, works);
  context.signal.throwIfAborted();
  const { resolved, carried } = await carryFindings(history, { ...session, works, findings });
  const observed = await request.observe?.(soFar(session, known, { findings, carried }));
  const allFindings = observed
    ? [...observed.findings, ...findings.filter((one) => !isSaidIn(observed, one))]
    : findings;
  const tester = works.find(({ type }) => type === 'test');
  if (tester) tester.failure ??= observed?.failure ?? null;
  if (tester && session.experiments?.leftOut.includes(REPRODUCING)) {
    tester.warnings.push(`Not checked: run_tests.budget_seconds left no time for ${REPRODUCING}.`);
  }

  const reviewers = dispatched.map(({ type, work, seconds }): ReviewerOutcome => {
    if (!work) return { status: 'not_applicable', type, reason: NO_TRACES };
    const report = writeReport(session, work, { allFindings, seconds });
    if (work.failure === null) return { status: 'completed', type, report };
    return { status: 'failed', type, reason: work.failure, report };
  });
  for (const outcome of reviewers) respond(context, outcome);

  const warnings = [
    modelWarnings(context.config),
    keyless,
    spared,
    externalWarnings,
    ...works.map((work) => work.warnings),
  ];
  const files = fileOutcomes(change, works);
  return {
    reviewers,
    files,
    resolved: [...resolved, ...(observed?.resolved ?? [])],
    carried: new Map([...carried, ...(observed?.carried ?? [])]),
    hearings,
    reportedConfidence,
    unread: [...keyless, ...skippedCodeWarnings(change, files)],
    warnings: [...new Set(warnings.flat())],
  };
}
