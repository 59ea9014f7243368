import { servesTests } from '@/server/code/tests/test-paths';
import { FixpointError } from '@/server/domain/errors';
import { recordLine, type Coverage } from '@/server/formats/coverage/coverage';
import { aside } from '@/server/platform/aside/aside';
import { placeCoverage } from '@/server/reviewers/builtin/place-coverage';

export type LinesRun = [path: string, lines: [number, boolean][]][];

/** Which lines of the product ran, by the reports that the test runners wrote. */
export const linesRun = aside(
  'server/reviewers/experiments/lines-run.aside.ts',
  ({ texts, files }: { texts: string[]; files: Set<string> }): { lines: LinesRun } => {
    const coverage: Coverage = new Map();
    for (const text of texts) {
      try {
        const report = placeCoverage([{ kind: 'coverage', name: 'tests', text }], files).coverage;
        for (const [path, lines] of report)
          for (const [line, ran] of lines) recordLine(coverage, path, line, ran);
      } catch (error) {
        // A runner that measured nothing still writes a report.
        if (!(error instanceof FixpointError)) throw error;
      }
    }
    const own = [...coverage].filter(([path]) => !servesTests(path));
    return { lines: own.map(([path, lines]) => [path, [...lines]]) };
  },
);
