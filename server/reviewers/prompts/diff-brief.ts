import { groupBy } from '@/server/domain/collections';
import type { ChangedFile } from '@/server/domain/reviews/change';
import { bounded } from '@/server/domain/words';
import { maskSecrets } from '@/server/formats/secrets';
import { sha256 } from '@/server/platform/hash';
import type { DiffPart } from '@/server/reviewers/change/diff-parts';
import type { Session } from '@/server/reviewers/review-session';
import type { ReviewerWork } from '@/server/reviewers/reviewer-work';
import { settingsSection } from './briefing';
import {
  diffSection,
  findingLine,
  instructions,
  joinSections,
  tagged,
  whatWasShown,
} from './prompt-text';

const NOTES_CHARACTERS = 8000;
const MOST_DISMISSALS_FROM_ELSEWHERE = 10;

/** What a reviewer of diffs is told. */
export interface DiffBrief {
  system: string;
  context: string;
  prompt(batch: DiffPart[]): Promise<string>;
  /** All that the review of one part depends on, apart from the model and its look-ups. */
  inputs(part: DiffPart): unknown[];
}

function versionOf({ path, oldPath, oldBlob, newBlob, modeChanged }: ChangedFile): unknown[] {
  return [path, oldPath, oldBlob, newBlob, modeChanged];
}

export async function writeDiffBrief(session: Session, work: ReviewerWork): Promise<DiffBrief> {
  const [briefing, related] = await Promise.all([session.briefing(), session.related()]);
  const system = instructions(`${work.type}-reviewer`, 'reading-diffs', 'reporting');
  const terms = joinSections([settingsSection(work.dispatch), briefing.terms]);
  const sharedHash = sha256(system + terms);
  const analysed = groupBy(work.analysis.findings, (finding) => finding.file);
  const earlier = session.history.filter(({ reviewType }) => reviewType === work.type);
  const dismissed = earlier.filter(({ status }) => status === 'dismissed');
  const open = earlier.filter(({ status, origin }) => status === 'open' && origin.kind === 'model');

  function evidenceOn(path: string): string[] {
    const uncovered = work.analysis.details.uncoveredLines?.[path];
    const gap = uncovered?.length ? [`- ${path}: no test runs lines ${uncovered.join(', ')}`] : [];
    const found = analysed.get(path) ?? [];
    return [
      ...found.flatMap((one) => [findingLine(one), whatWasShown(one)]).filter(Boolean),
      ...gap,
    ];
  }

  /** Dismissals in other files show what this team does not want to hear. */
  function dismissalsNear(paths: string[]): string[] {
    const here = dismissed.filter(({ file }) => paths.includes(file ?? ''));
    const elsewhere = dismissed.filter((known) => !here.includes(known));
    return [...here, ...elsewhere.slice(0, MOST_DISMISSALS_FROM_ELSEWHERE)].map(
      (known) => `${findingLine(known)}\n  Dismissed because: ${known.statusReason}`,
    );
  }

  async function notes(tag: string, lines: string[]): Promise<string> {
    return tagged(tag, bounded(await maskSecrets(lines.join('\n')), NOTES_CHARACTERS));
  }

  return {
    system,
    context: joinSections([terms, briefing.overview]),
    async prompt(batch) {
      const paths = [...new Set(batch.map((part) => part.file.path))];
      return joinSections([
        ...new Set(paths.flatMap((path) => briefing.folderRules(path))),
        await notes('analyser_findings', paths.flatMap(evidenceOn)),
        await notes('dismissed_findings', dismissalsNear(paths)),
        await notes(
          'open_findings',
          open.filter(({ file }) => paths.includes(file ?? '')).map(findingLine),
        ),
        ...(await Promise.all(batch.map((part) => diffSection(session.change, part)))),
        'Review these diffs.',
      ]);
    },
    inputs: ({ file, index }) => [
      sharedHash,
      briefing.folderRules(file.path),
      evidenceOn(file.path),
      versionOf(file),
      index,
      (related.get(file.path) ?? []).map(versionOf),
    ],
  };
}
