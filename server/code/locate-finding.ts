import type { FindingDraft, LineRange } from '@/server/domain/findings/finding';
import type { CodeFile } from './code-file';
import { squash } from './find-quote';

function wordsOf(code: string): string[] {
  return code.toLowerCase().match(/\w+/g) ?? [];
}

/** Which of `candidates` a finding is about, in a file whose lines may have moved since. */
export async function locateFinding<T extends { lines: LineRange }>(
  finding: FindingDraft,
  source: CodeFile,
  candidates: T[],
): Promise<T | null> {
  const line = finding.lines?.[0] ?? 1;
  const distance = (candidate: T): number => Math.abs(candidate.lines[0] - line);
  const nearestFirst = candidates.toSorted((a, b) => distance(a) - distance(b));
  // A finding on a whole file quotes nothing, and its candidates stand at the first line.
  if (finding.lines === null) return candidates.find((each) => distance(each) === 0) ?? null;
  const evidence = squash(finding.evidence ?? '');
  for (const candidate of nearestFirst) {
    if (squash(await source.evidence(candidate.lines)) === evidence) return candidate;
  }
  const inPlace = nearestFirst.find((candidate) => distance(candidate) === 0);
  if (!inPlace) return null;
  // Another finding's rewrite may have flipped a switch or dropped a word on the same line.
  const known = new Set([...wordsOf(finding.evidence ?? ''), 'true', 'false']);
  const words = wordsOf(await source.evidence(inPlace.lines));
  return words.every((word) => known.has(word)) ? inPlace : null;
}
