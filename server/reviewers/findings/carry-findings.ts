import type { WorkContext } from '@/server/agents/work-context';
import {
  isJudgement,
  type Carried,
  type KnownFinding,
  type TrackedFinding,
} from '@/server/domain/findings/finding';
import { addedLines } from '@/server/domain/reviews/change';
import { touches } from '@/server/reviewers/builtin/changed-sources';
import type { OpenChange } from '@/server/reviewers/change/open-change';
import type { Experiments } from '@/server/reviewers/experiments/experiments';
import type { ReviewOutcome } from '@/server/reviewers/review-outcome';
import type { ReviewerWork } from '@/server/reviewers/reviewer-work';
import { judgeByChecks } from '@/server/workspace/tests/judge-by-checks';
import { traceCode, type Trace } from './trace-code';

interface Review {
  context: WorkContext;
  change: OpenChange;
  experiments?: Experiments;
  works: ReviewerWork[];
  findings: TrackedFinding[];
}

/** Why whatever raised a finding took no part in this review, or null if it did. */
function whyAbsent(
  known: KnownFinding,
  trace: Trace,
  work: ReviewerWork,
  review: Review,
): string | null {
  const { origin } = known;
  const { config } = review.context;
  switch (origin.kind) {
    case 'rule':
    case 'traces':
      return config.disabled_rules.includes(origin.rule)
        ? `Its rule, ${origin.rule}, is switched off.`
        : null;
    case 'coverage': {
      const { measuredFiles } = work.analysis;
      const isMeasured =
        measuredFiles && (trace.isEdited || measuredFiles.includes(trace.file ?? ''));
      return isMeasured ? null : 'No coverage report measured its file.';
    }
    case 'sarif': {
      const hasReport =
        config.analyzers.some(({ name }) => name === origin.analyzer) ||
        work.analysis.attachedTools?.includes(origin.tool);
      return hasReport ? null : `There was no report from ${origin.tool}.`;
    }
    case 'experiment':
      return review.experiments?.finished.has(origin.rule)
        ? null
        : 'The tests were not run for it this time.';
    case 'model':
      return work.models.length > 0 ? null : 'A model raised it, and no model looked this time.';
    case 'external':
      return `It came from ${origin.source}, which did not look this time.`;
    case 'proof':
      return 'The agent gate raised it, and did not look this time.';
  }
}

/** Whether the reviewer was shown the finding's code, or all that it was shown the last time. */
function isInRange(
  known: KnownFinding,
  { file: path, lines, isEdited }: Trace,
  change: OpenChange,
): boolean {
  const file = change.changed.find((changed) => changed.path === path);
  if (file && lines && touches(addedLines(file), lines)) return true;
  if (known.base === change.range.base && (isEdited || known.origin.kind === 'model')) return true;
  return file !== undefined && lines === null && known.origin.kind !== 'model';
}

/** Its code may have changed in any way: only the test can say that it is mended. */
function whyNotMended({ demonstration }: KnownFinding, { experiments }: Review): string | null {
  const run = experiments?.subject?.head;
  if (!run || !demonstration)
    return 'The tests were not run. If you have mended it, dismiss it, or turn run_tests on.';
  const tests = demonstration.tests?.map(({ id }) => id);
  const { verdict, reason } = judgeByChecks(
    { rule: 'broken-test', check: demonstration.command, tests },
    run,
  );
  // One that still fails was reported again, perhaps at another place.
  return verdict === 'cannot_tell' ? reason : null;
}

function isBrokenTest({ demonstration }: KnownFinding): boolean {
  return demonstration?.kind === 'broken_test';
}

/** Why this review's silence about a finding does not show that it is gone, or null if it does. */
function whyUnseen(known: KnownFinding, trace: Trace, review: Review): string | null {
  const { change, works } = review;
  if (isBrokenTest(known)) return whyNotMended(known, review);
  const type = known.origin.kind === 'experiment' ? 'test' : known.reviewType;
  const work = works.find((each) => each.type === type);
  if (!work) return `The ${type} reviewer did not run.`;
  if (work.failure !== null) return `The ${type} reviewer failed.`;
  if (known.isOverruled && !trace.isEdited) return 'A person opened it, and its code is unchanged.';
  if (known.status === 'dismissed' && isJudgement(known))
    return 'Models are told not to repeat it.';
  const absent = whyAbsent(known, trace, work, review);
  if (absent) return absent;
  if (type === 'mlflow')
    return work.analysis.details.traceStats?.traces ? null : 'There were no traces.';
  const path = trace.file ?? '';
  const skipped = known.origin.kind === 'sarif' ? undefined : change.skipped.get(path);
  const missed = skipped ?? work.missed.get(path);
  if (missed) return `Its file was skipped: ${missed}.`;
  return isInRange(known, trace, change) ? null : 'Its code lies outside the reviewed change.';
}

/** Only a rule can tell that a fix was undone: another finding's code may outlive its fix. */
function needsAccounting({ isCurrent, status, origin }: KnownFinding): boolean {
  return isCurrent && status !== 'filtered' && (status !== 'resolved' || origin.kind === 'rule');
}

/**
 * Accounts for each of the topic's findings that this review did not report again: it has ended,
 * or it is carried forward.
 */
export async function carryFindings(
  history: KnownFinding[],
  review: Review,
): Promise<Pick<ReviewOutcome, 'resolved' | 'carried'>> {
  const found = new Set(review.findings.map(({ identity }) => identity));
  const missing = history.filter((known) => needsAccounting(known) && !found.has(known.identity));
  const traces = await traceCode(missing, review);
  for (const known of missing.filter((one) => isBrokenTest(one) && !traces.has(one))) {
    traces.set(known, { file: null, lines: null, evidence: null, isEdited: true });
  }
  const carried = new Map<string, Carried>();
  for (const [known, trace] of traces) {
    const reason = whyUnseen(known, trace, review);
    // A dismissal or a waiver was given for the code as it stood, and does not pass to an edit.
    if (reason === null || (trace.isEdited && known.status === 'dismissed')) continue;
    const evidence = known.status === 'waived' ? known.evidence : trace.evidence;
    const { file, lines } = trace;
    const commit = review.change.headCommit;
    carried.set(known.identity, { file, lines, evidence, commit, base: known.base, reason });
  }
  const ended = missing.filter(
    ({ identity, status }) => !carried.has(identity) && status !== 'resolved',
  );
  return { resolved: ended.map(({ identity }) => identity), carried };
}
