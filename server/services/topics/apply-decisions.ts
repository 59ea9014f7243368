import { isDeepStrictEqual } from 'node:util';
import { standingOf, type AsReported, type Standing } from '@/server/domain/findings/decisions';
import { blindSpotsIn, wordReview } from '@/server/domain/reviews/wording';
import type { Config } from '@/server/domain/settings/config';
import type { Store } from '@/server/store/database/database';
import type { Finding } from '@/server/store/findings/findings';
import { reviewsWithFindings } from '@/server/store/reviews/branch-reviews';
import { bumpReview, rewordReview } from '@/server/store/reviews/reviews';
import type { Run } from '@/server/store/runs/runs';
import { decisionsOn } from '@/server/store/topics/decisions';
import { saveStanding } from '@/server/store/topics/topic-findings';

function asReported(finding: Finding): AsReported {
  return { priority: finding.reportedPriority ?? finding.priority, filter: finding.filter };
}

/** Writes the summaries of these reviews again, from their findings as they now stand. */
export async function restateReviews(
  tx: Store,
  reviewIds: string[],
  thresholds: Config,
): Promise<void> {
  if (reviewIds.length === 0) return;
  for (const { review, findings } of await reviewsWithFindings(tx, {
    id: { in: [...new Set(reviewIds)] },
  })) {
    const { details, recommendations } = review;
    if (!details.opening) continue;
    const frame = { details, blindSpots: blindSpotsIn(recommendations) };
    await rewordReview(tx, review.id, wordReview(frame, findings, thresholds));
  }
}

function differs(finding: Finding, standing: Standing): boolean {
  return Object.entries(standing).some(
    ([key, value]) => !isDeepStrictEqual(finding[key as keyof Standing], value),
  );
}

/** Gives current records the standing that their decisions now come to. `latest` is locked. */
export async function applyDecisions(tx: Store, latest: Run, findings: Finding[]): Promise<void> {
  const decisions = await decisionsOn(
    tx,
    latest.topicId,
    findings.map(({ identity }) => identity),
  );
  const changed: string[] = [];
  for (const finding of findings) {
    const standing = standingOf(asReported(finding), decisions.get(finding.identity) ?? []);
    if (!differs(finding, standing)) continue;
    await saveStanding(tx, finding, standing);
    changed.push(finding.reviewId);
    if (standing.priority === finding.priority) continue;
    const reason = `${finding.key} changed from ${finding.priority} to ${standing.priority}`;
    await bumpReview(tx, finding.reviewId, { bump: 'patch', reason });
  }
  await restateReviews(tx, changed, latest.settings);
}
