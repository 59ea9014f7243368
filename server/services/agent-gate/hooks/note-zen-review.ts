import type { ZenCall } from '@/server/domain/agent-gate';
import type { FindingDraft } from '@/server/domain/findings/finding';
import { readZenReview } from '@/server/formats/claude-code/zen-review';
import { openSnapshot } from '@/server/git/files/snapshot';
import { snapshotCheckout } from '@/server/git/ranges/agent-checkout';
import { masked } from '@/server/reviewers/findings/candidate';
import { groundFinding } from '@/server/reviewers/findings/ground-finding';
import type { App } from '@/server/services/app';
import { updateSession } from '@/server/store/agent-gate/agent-sessions';
import type { GatedWork } from '@/server/services/agent-gate/agent-work';

/** Quotes the code as zen saw it, so that a finding follows its line, or goes when the line does. */
async function withEvidence(checkout: string, findings: FindingDraft[]): Promise<FindingDraft[]> {
  const code = openSnapshot(checkout, (await snapshotCheckout(checkout)).head);
  return Promise.all(
    findings.map(async (reported) => {
      const finding = await masked(reported);
      const { filter, ...grounded } = await groundFinding(finding, code);
      return filter ? finding : grounded;
    }),
  );
}

function isSame(one: FindingDraft, other: FindingDraft): boolean {
  return one.file === other.file && one.description === other.description;
}

/** Keeps the findings of a zen or pal review for the review of the agent's finished work. */
export async function noteZenReview(app: App, work: GatedWork, call: ZenCall): Promise<void> {
  const { session, settings } = work;
  if (!settings.config.triggers.includes('zen_mcp_codereview')) return;
  const reported = await withEvidence(session.checkout, readZenReview(call));
  // A hook and a watcher may both report one call.
  const known = session.externalFindings;
  const fresh = reported.filter((finding) => !known.some((other) => isSame(finding, other)));
  const externalFindings = [...known, ...fresh];
  await updateSession(app.db, session, { externalFindings, zenReviewed: true, seen: null });
}
