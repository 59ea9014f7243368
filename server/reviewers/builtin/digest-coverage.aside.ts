import { posix } from 'node:path';
import type { Attachment } from '@/server/domain/reviews/attachment';
import { totalsOf, type Coverage, type LineTotals } from '@/server/formats/coverage/coverage';
import { aside } from '@/server/platform/aside/aside';
import { placeCoverage } from './place-coverage';

/** What a review needs of coverage, which is little however large the reports are. */
export interface CoverageDigest {
  /** Of the changed files alone. */
  coverage: Coverage;
  totals: LineTotals;
  /** Of every measured file. */
  extensions: Set<string>;
}

export function digestOf(coverage: Coverage, changed: string[]): CoverageDigest {
  const kept = changed.flatMap((path) => {
    const lines = coverage.get(path);
    return lines ? [[path, new Map(lines)] as const] : [];
  });
  return {
    coverage: new Map(kept),
    totals: totalsOf(coverage),
    extensions: new Set([...coverage.keys()].map((path) => posix.extname(path))),
  };
}

export const digestReports = aside(
  'server/reviewers/builtin/digest-coverage.aside.ts',
  (input: { reports: Attachment[]; files: Set<string>; changed: string[] }) => {
    const { coverage, warnings } = placeCoverage(input.reports, input.files);
    return { ...digestOf(coverage, input.changed), warnings };
  },
);
