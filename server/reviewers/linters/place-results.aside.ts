import type { ReportFile } from '@/server/domain/reviews/attachment';
import { textIn } from '@/server/formats/packed-report';
import { readSarifLog, type SarifResult } from '@/server/formats/sarif/read-sarif';
import { aside } from '@/server/platform/aside/aside';
import { matchPaths } from '@/server/reviewers/findings/match-paths';

interface PlacedResult {
  result: SarifResult;
  path: string;
}

/** The results that are about a file of the repository, each with that file's path. */
export function placeResults(
  results: SarifResult[],
  files: { keys(): Iterable<string> },
): PlacedResult[] {
  const reported = new Set(results.flatMap((result) => result.path ?? []));
  const paths = matchPaths([...reported], files.keys());
  return results.flatMap((result) => {
    const path = paths.get(result.path ?? '');
    return path ? [{ result, path }] : [];
  });
}

export interface Paths {
  files: Set<string>;
  changed: Set<string>;
}

export interface LeftOut {
  amount: number;
  first?: SarifResult;
}

/** What a review needs of a report, which is little however large the report is. */
export interface SarifDigest {
  inChangedFiles: PlacedResult[];
  unplaced: LeftOut;
}

/** Results that the linter marks as suppressed are not findings. */
export function digestResults(results: SarifResult[], { files, changed }: Paths): SarifDigest {
  const active = results.filter((result) => !result.suppressed);
  const placed = placeResults(active, files);
  const isPlaced = new Set(placed.map(({ result }) => result));
  return {
    inChangedFiles: placed.filter(({ path }) => changed.has(path)),
    unplaced: {
      amount: active.length - placed.length,
      first: active.find((result) => !isPlaced.has(result)),
    },
  };
}

export const digestSarif = aside(
  'server/reviewers/linters/place-results.aside.ts',
  ({ report, paths }: { report: ReportFile; paths: Paths }) => {
    const { tools, results } = readSarifLog(report.name, textIn(report));
    return { tools, ...digestResults(results, paths) };
  },
);
