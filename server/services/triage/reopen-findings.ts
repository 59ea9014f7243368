import { blocks } from '@/server/domain/findings/eligibility';
import type { App } from '@/server/services/app';
import { forgetDismissal, setFindingStatus } from '@/server/store/findings/findings';
import type { Run } from '@/server/store/runs/runs';
import { setBlocking, triage, type TriageRequest } from './triage';

/** Undoes a dismissal, or with `asTask` makes a task of a finding that would not block. */
export function reopenFindings(
  app: App,
  actor: string,
  request: TriageRequest & { asTask?: boolean },
): Promise<Run> {
  const { asTask = false } = request;
  return triage(app, actor, request, {
    describe: (names) => (asTask ? `made a task of ${names}` : `reopened ${names}`),
    async apply(tx, item, run) {
      const { finding, task } = item;
      await forgetDismissal(tx, finding);
      await setFindingStatus(tx, [finding.id], { status: 'open', reason: null });
      await setBlocking(tx, item, asTask || task !== undefined || blocks(finding, run.settings));
    },
  });
}
