import type { FindingDraft } from '@/server/domain/findings/finding';
import { count } from '@/server/domain/words';
import type { Session } from '@/server/reviewers/review-session';
import type { ReviewerWork } from '@/server/reviewers/reviewer-work';
import { draftOf, masked } from './candidate';
import { groundFinding } from './ground-finding';
import { matchHistory } from './match-history';

/** Another tool reports a fault once. It stands for as long as its code does. */
function stillStanding({ history, change }: Session, fresh: FindingDraft[]): FindingDraft[] {
  const paths = new Set(change.changed.map((file) => file.path));
  const standing = history
    .filter(({ origin, status }) => origin.kind === 'external' && status === 'open')
    .filter(({ file, codeRemains }) => codeRemains && paths.has(file ?? ''));
  const repeated = matchHistory(
    fresh.map((finding) => [finding]),
    standing,
  );
  return standing.filter((known) => !repeated.includes(known)).map(draftOf);
}

/** Grounds other tools' findings and files each under its reviewer. Returns warnings. */
export async function adoptExternal(
  session: Session,
  works: ReviewerWork[],
  external: FindingDraft[],
): Promise<string[]> {
  const ground = async (finding: FindingDraft): ReturnType<typeof groundFinding> =>
    groundFinding(await masked(finding), session.change.head);
  const fresh = await Promise.all(external.map(ground));
  const findings = [...fresh, ...(await Promise.all(stillStanding(session, fresh).map(ground)))];
  if (findings.length === 0) return [];

  const what = `${count(findings.length, 'finding')} from another tool`;
  const [fallback] = works;
  if (!fallback) return [`No reviewer ran, so nothing was done with ${what}.`];
  for (const finding of findings) {
    const work = works.find(({ type }) => type === finding.reviewType) ?? fallback;
    work.candidates.push({ ...finding, reviewType: work.type });
  }
  return session.panel.models.length === 0 ? [`No model was available to verify ${what}.`] : [];
}
