import { servesTests } from '@/server/code/tests/test-paths';
import { FixpointError } from '@/server/domain/errors';
import { recordLine, type Coverage } from '@/server/formats/coverage/coverage';
import { treeOf } from '@/server/git/patches/patches';
import { placeCoverage } from '@/server/reviewers/builtin/place-coverage';
import { checksOf } from '@/server/workspace/checks';
import type { Lab } from '@/server/workspace/lab';
import { remembered } from '@/server/workspace/tests/remembered-runs';
import type { Bench } from '@/server/workspace/tests/run-check';
import { runForCoverage } from '@/server/workspace/tests/run-for-coverage';
import type { Subject } from './subject';

type Kept = [path: string, lines: [number, boolean][]][];

async function measure({ head }: Subject, bench: Bench): Promise<Kept> {
  const last = head.checks.findLastIndex(({ tests }) => tests?.length);
  const files = await bench.snapshot.files();
  const coverage: Coverage = new Map();
  for (const check of checksOf(bench.context).slice(0, last + 1)) {
    for (const text of await runForCoverage(bench, check)) {
      try {
        const report = placeCoverage([{ kind: 'coverage', name: check.run, text }], files).coverage;
        for (const [path, lines] of report)
          for (const [line, ran] of lines) recordLine(coverage, path, line, ran);
      } catch (error) {
        // A runner that measured nothing still writes a report.
        if (!(error instanceof FixpointError)) throw error;
      }
    }
  }
  return [...coverage]
    .filter(([path]) => !servesTests(path))
    .map(([path, lines]) => [path, [...lines]]);
}

/** Which lines of the product the tests run. Null where no runner can say. */
export async function collectCoverage(
  subject: Subject,
  commit: string,
  lab: Lab,
): Promise<Coverage | null> {
  const tree = await treeOf(subject.context.repo, commit);
  const kept = await remembered(subject.context, { tree, what: 'coverage' }, () =>
    lab.on(tree, (bench) => measure(subject, bench)),
  );
  return kept?.length ? new Map(kept.map(([path, lines]) => [path, new Map(lines)])) : null;
}
