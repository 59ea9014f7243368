import { BUILTIN_MODEL } from '@/server/domain/reviews/review-type';
import { AGENT_CLIS, settingFor } from '@/server/domain/settings/agent-clis';
import type { RunReport } from '@/server/services/runs/json-report';
import { tell } from '@/server/cli/output';
import type { Session } from '@/server/cli/session/session';

/** After a review at which no model looked, names the setting for a CLI that is signed in. */
export async function suggestCli({ api }: Session, { reviews }: RunReport): Promise<void> {
  if (!reviews.every((review) => review.reviewer_model === BUILTIN_MODEL)) return;
  // A server of an earlier release has no such procedure.
  const offer = await api.settings.cliOffer.query({ repositoryId: null }).catch(() => null);
  for (const name of offer?.clis ?? []) {
    tell(
      `${AGENT_CLIS[name].title} is signed in, and can review on your plan. To use it, add this ` +
        `under code_review_dispatch, in .fixpoint.yaml or a --config file:\n  ${settingFor(name)}`,
    );
  }
}
