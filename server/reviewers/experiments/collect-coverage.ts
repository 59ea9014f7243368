import type { Coverage } from '@/server/formats/coverage/coverage';
import { treeOf } from '@/server/git/patches/patches';
import { checksOf } from '@/server/workspace/checks';
import type { Lab } from '@/server/workspace/lab';
import { remembered } from '@/server/workspace/tests/remembered-runs';
import type { Bench } from '@/server/workspace/tests/run-check';
import { runForCoverage } from '@/server/workspace/tests/run-for-coverage';
import { linesRun, type LinesRun } from './lines-run.aside';
import type { Subject } from './subject';

async function measure({ head }: Subject, bench: Bench): Promise<LinesRun> {
  const { context, snapshot } = bench;
  const last = head.checks.findLastIndex(({ tests }) => tests?.length);
  const texts: string[] = [];
  for (const check of checksOf(context).slice(0, last + 1))
    texts.push(...(await runForCoverage(bench, check)));
  const files = new Set((await snapshot.files()).keys());
  const bytes = texts.reduce((sum, { length }) => sum + length, 0);
  return (await linesRun({ texts, files }, { bytes, signal: context.signal })).lines;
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
