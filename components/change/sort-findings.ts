import { lastShownLine } from '@/components/diff/diff-lines';
import type { Finding } from '@/components/findings/finding';
import { reaches, type Severity } from '@/server/domain/findings/priority';
import type { ShownDiff } from './change';

/** Findings by the line that they sit under. */
export type FileFindings = Map<number, Finding[]>;

export interface SortedFindings {
  reported: Finding[];
  /** The reported findings that the diff shows, by path. */
  inDiff: Map<string, FileFindings>;
  outside: Finding[];
  belowThreshold: Finding[];
  filtered: Finding[];
}

interface Sorting {
  tasks: { findingId: string }[];
  threshold: Severity;
  diff: ShownDiff;
  /** False for a finding whose lines are those of another commit than the diff's. */
  fitsDiff?: (finding: Finding) => boolean;
}

function placeFindings(
  findings: Finding[],
  { diff, fitsDiff = () => true }: Sorting,
): Pick<SortedFindings, 'inDiff' | 'outside'> {
  const files = diff.kind === 'available' ? diff.files : [];
  const hunksOf = new Map(files.map(({ path, hunks }) => [path, hunks]));
  const inDiff = new Map<string, FileFindings>();
  const outside: Finding[] = [];
  for (const finding of findings) {
    const { file, lines } = finding;
    const line = file && lines && lastShownLine(hunksOf.get(file) ?? [], lines);
    if (!file || !line || !fitsDiff(finding)) {
      outside.push(finding);
      continue;
    }
    const byLine: FileFindings = inDiff.get(file) ?? new Map();
    inDiff.set(file, byLine.set(line, [...(byLine.get(line) ?? []), finding]));
  }
  return { inDiff, outside };
}

/** Gives every finding one place on the page. One with a task or a decision is never folded away. */
export function sortFindings(findings: Finding[], sorting: Sorting): SortedFindings {
  const withTask = new Set(sorting.tasks.map(({ findingId }) => findingId));
  const isReported = ({ id, priority, blocks, decisions }: Finding): boolean =>
    blocks || withTask.has(id) || decisions.length > 0 || reaches(priority, sorting.threshold);
  const kept = findings.filter(({ status }) => status !== 'filtered');
  const reported = kept.filter(isReported);
  return {
    reported,
    ...placeFindings(reported, sorting),
    belowThreshold: kept.filter((finding) => !isReported(finding)),
    filtered: findings.filter(({ status }) => status === 'filtered'),
  };
}

export function isInDiff({ reported, outside }: SortedFindings, finding: Finding): boolean {
  return reported.includes(finding) && !outside.includes(finding);
}

export function findingsOfFile(byLine: FileFindings | undefined): Finding[] {
  return [...(byLine?.values() ?? [])].flat();
}
