import { standingOf } from '@/server/domain/findings/decisions';
import type { TrackedFinding } from '@/server/domain/findings/finding';
import { comparePriority } from '@/server/domain/findings/priority';
import { shortCommit } from '@/server/domain/words';
import type { ReviewOutcome } from '@/server/reviewers/review-outcome';
import type { Store } from '@/server/store/database/database';
import {
  deleteFindings,
  insertFindings,
  type Finding,
  type NewFinding,
} from '@/server/store/findings/findings';
import type { Review } from '@/server/store/reviews/reviews';
import type { Run } from '@/server/store/runs/runs';
import {
  decisionsOn,
  insertDecisions,
  type NewDecision,
  type StoredDecision,
} from '@/server/store/topics/decisions';
import {
  currentFindings,
  markCarried,
  resolveFindings,
  retireFindings,
} from '@/server/store/topics/topic-findings';
import { applyDecisions, restateReviews } from './apply-decisions';

export interface PublishedReport {
  review: Review;
  findings: TrackedFinding[];
}

type Look = Pick<ReviewOutcome, 'resolved' | 'carried'> & { reports: PublishedReport[] };

type Decisions = Map<string, StoredDecision[]>;

/** Filtered findings come last, so that the exported ones are numbered without gaps. */
function readingOrder(a: TrackedFinding, b: TrackedFinding): number {
  return (
    Number(a.filter !== null) - Number(b.filter !== null) ||
    comparePriority(a.priority, b.priority) ||
    (a.file ?? '').localeCompare(b.file ?? '', 'en') ||
    (a.lines?.[0] ?? 0) - (b.lines?.[0] ?? 0)
  );
}

/**
 * The topic's decisions, read only now since a person may have decided while the review ran. A
 * finding on which they say nothing takes over a dismissal from elsewhere.
 */
async function decisionsFor(
  tx: Store,
  topicId: string,
  findings: TrackedFinding[],
): Promise<Decisions> {
  const decisions = await decisionsOn(
    tx,
    topicId,
    findings.map(({ identity }) => identity),
  );
  const inherited = findings.flatMap(({ identity, dismissal: reason, filter }): NewDecision[] => {
    const isDecided = decisions.get(identity)?.some(({ kind }) => kind !== 'priority');
    if (reason === null || filter || isDecided) return [];
    return [{ topicId, identity, kind: 'dismiss', reason, source: 'inherited', actor: null }];
  });
  for (const decision of await insertDecisions(tx, inherited)) {
    decisions.set(decision.identity, [...(decisions.get(decision.identity) ?? []), decision]);
  }
  return decisions;
}

/** `earlier` are the topic's current records, among them what a failed try of this run left. */
function newRecords(
  { review, findings }: PublishedReport,
  earlier: Finding[],
  kept: Finding[],
  decisions: Decisions,
): NewFinding[] {
  const firstTry = new Map(
    earlier.filter(({ runId }) => runId === review.runId).map((f) => [f.identity, f.lifecycle]),
  );
  const taken = new Set(
    kept.filter(({ reviewId }) => reviewId === review.id).map(({ position }) => position),
  );
  let position = -1;
  return findings.toSorted(readingOrder).map((finding) => {
    do position += 1;
    while (taken.has(position));
    return {
      ...finding,
      ...standingOf(finding, decisions.get(finding.identity) ?? []),
      lifecycle: firstTry.get(finding.identity) ?? finding.lifecycle,
      key: `F-${String(position + 1).padStart(3, '0')}`,
      position,
    };
  });
}

/**
 * Brings a topic's findings up to one look at it. Each earlier finding is reported again, ends, or
 * stays as it is: none is dropped because the look passed it by.
 */
export async function recordFindings(tx: Store, run: Run, look: Look): Promise<void> {
  const earlier = await currentFindings(tx, run.topicId);
  const reported = look.reports.flatMap(({ findings }) => findings);
  const replaced = new Set([...reported.map(({ identity }) => identity), ...look.resolved]);
  const stays = ({ identity, status }: Finding): boolean =>
    look.carried.has(identity) ||
    (!replaced.has(identity) && status !== 'resolved' && status !== 'filtered');
  const kept = earlier.filter(stays);
  const idsOf = (findings: Finding[]): string[] => findings.map(({ id }) => id);

  const reason = `No longer found at ${shortCommit(run.commit)}`;
  await resolveFindings(tx, run, { identities: look.resolved, reason });
  const leaving = earlier.filter((finding) => !stays(finding));
  await deleteFindings(tx, idsOf(leaving.filter(({ runId }) => runId === run.id)));
  await retireFindings(tx, idsOf(leaving));

  await markCarried(
    tx,
    new Map(
      kept.flatMap(({ id, identity }) => {
        const carried = look.carried.get(identity);
        return carried ? [[id, carried]] : [];
      }),
    ),
  );
  // A fix that was applied has been undone.
  await applyDecisions(
    tx,
    run,
    kept.filter(({ status }) => status === 'resolved'),
  );

  const decisions = await decisionsFor(tx, run.topicId, reported);
  for (const report of look.reports) {
    await insertFindings(tx, report.review, newRecords(report, earlier, kept, decisions));
  }
  const holdsMore = ({ review, findings }: PublishedReport): boolean =>
    findings.some(({ identity }) => decisions.has(identity)) ||
    kept.some(({ reviewId }) => reviewId === review.id);
  await restateReviews(
    tx,
    look.reports.filter(holdsMore).map(({ review }) => review.id),
    run.settings,
  );
}
