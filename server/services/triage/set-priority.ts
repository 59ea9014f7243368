import { blocks } from '@/server/domain/findings/eligibility';
import type { Priority } from '@/server/domain/findings/priority';
import type { App } from '@/server/services/app';
import { setFindingPriority } from '@/server/store/findings/findings';
import { bumpReview } from '@/server/store/reviews/reviews';
import type { Run } from '@/server/store/runs/runs';
import { setBlocking, triage, type TriageRequest } from './triage';

/** A finding that crosses the run's thresholds gains or loses its task. */
export function setPriority(
  app: App,
  actor: string,
  request: TriageRequest & { priority: Priority },
): Promise<Run> {
  const { priority } = request;
  return triage(app, actor, request, {
    describe: (names) => `set ${names} to ${priority}`,
    async apply(tx, item, run) {
      const { finding } = item;
      await setFindingPriority(tx, finding.id, priority);
      const reason = `${finding.key} changed from ${finding.priority} to ${priority}`;
      await bumpReview(tx, finding.reviewId, { bump: 'patch', reason });
      const blocking = blocks({ ...finding, priority }, run.settings);
      if (finding.status === 'open' && blocking !== blocks(finding, run.settings)) {
        await setBlocking(tx, item, blocking);
      }
    },
  });
}
