import type { App } from '@/server/services/app';
import { setFindingStatus } from '@/server/store/findings/findings';
import type { Run } from '@/server/store/runs/runs';
import { setBlocking, triage, type TriageRequest } from './triage';

/** A dismissed finding stays dismissed in later reviews, and its reason is shown to the models. */
export function dismissFindings(
  app: App,
  actor: string,
  request: TriageRequest & { reason: string },
): Promise<Run> {
  const { reason } = request;
  return triage(app, actor, request, {
    describe: (names) => `dismissed ${names}: ${reason}`,
    async apply(tx, item) {
      await setFindingStatus(tx, [item.finding.id], { status: 'dismissed', reason });
      await setBlocking(tx, item, false);
    },
  });
}
