import { FixpointError } from '@/server/domain/errors';
import { blocks } from '@/server/domain/findings/eligibility';
import {
  isJudgement,
  type FindingDraft,
  type KnownFinding,
} from '@/server/domain/findings/finding';
import type { DispatchAgent } from '@/server/domain/runs/protocol';
import { openFix } from '@/server/reviewers/change/open-change';
import { draftOf } from '@/server/reviewers/findings/candidate';
import { followHistory } from '@/server/reviewers/findings/follow-history';
import type { Session } from '@/server/reviewers/review-session';
import type { ReviewerWork } from '@/server/reviewers/reviewer-work';
import { ANALYSERS, runReviewer } from '@/server/reviewers/run-reviewer';
import { settleFindings } from '@/server/reviewers/settle-findings';

const CODE_REVIEWERS = ['test', 'value'] as const;

/** Whether a fix comes with a test is for the proof's own gates to say. */
const ABSENT_TESTS = ['missing_test', 'coverage_gap', 'missing_edge_case'];

export interface PatchSearch {
  dispatch: DispatchAgent;
  trusted: string | null;
  before: string;
  /** Findings that the patch is known not to mend, and that are therefore not new. */
  unmended: FindingDraft[];
}

/** What analysers find on the lines that the patch replaced: the findings of undoing it. */
async function replacedFaults(
  { context, change }: Session,
  search: PatchSearch,
): Promise<FindingDraft[]> {
  const range = { base: change.headCommit, head: search.before };
  const undoing = await openFix(context, { range, trusted: search.trusted });
  const analyses = await Promise.all(
    CODE_REVIEWERS.map((type) => ANALYSERS[type](context, undoing)),
  );
  return analyses.flatMap((analysis) => analysis.findings);
}

function requireComplete(works: ReviewerWork[]): void {
  for (const { failure, missed } of works) {
    const [gap] = missed;
    const reason = failure ?? (gap && `${gap.join(': ')}.`);
    if (reason)
      throw new FixpointError('unavailable', `The fix could not be re-reviewed. ${reason}`);
  }
}

/** Reviews the patch in `session.change`, and keeps the blocking faults that it brought. */
export async function findNewFaults(
  session: Session,
  search: PatchSearch,
): Promise<FindingDraft[]> {
  const { context, change } = session;
  const started = CODE_REVIEWERS.map((type) => runReviewer(session, type, search.dispatch));
  const works = (await Promise.all(started)).flatMap((work) => work ?? []);
  requireComplete(works);
  for (const work of works) {
    work.candidates = work.candidates.filter(
      (finding) => blocks(finding, context.config) && !ABSENT_TESTS.includes(finding.category),
    );
  }

  const hasComputed = works.some(({ candidates }) => !candidates.every(isJudgement));
  const replaced = hasComputed ? await replacedFaults(session, search) : [];
  const old = [...replaced, ...search.unmended.filter(isJudgement)].map(
    (finding, index): KnownFinding => {
      const record = { identity: `old-${index}`, commit: search.before, base: null };
      const standing = { statusReason: null, isCurrent: false, isOverruled: false };
      return { ...finding, ...record, ...standing, status: 'open' };
    },
  );
  const history = await followHistory(context.repo, change, old);
  const { findings } = await settleFindings({ ...session, history }, works);
  requireComplete(works);
  return findings
    .filter((finding) => finding.lifecycle === 'new' && !finding.filter)
    .filter((finding) => blocks(finding, context.config))
    .map(draftOf);
}
