import { count, listed } from '@/server/domain/words';
import type { Analysis } from '@/server/reviewers/analysis';
import { measureChange } from '@/server/reviewers/builtin/analyse-coverage';
import type { Experiments } from './experiments';
import { passingIn } from './subject';

function whatRan({ subject, undone, mutated }: Experiments): string | undefined {
  const passed = subject ? passingIn(subject.head).flat().length : 0;
  if (passed === 0) return undefined;
  const faults = [
    ...(undone.tried > 0 ? ['the change undone'] : []),
    ...(mutated.tried > 0 ? [count(mutated.tried, 'mutant')] : []),
  ];
  const also = faults.length > 0 ? ` The tests were also run with ${listed(faults)}.` : '';
  return `${count(passed, 'test')} passed.${also}`;
}

function linesWhere(
  lines: Experiments['mutated']['lines'],
  isWanted: (value: boolean) => boolean,
): Record<string, number[]> {
  const entries = [...lines].map(
    ([path, own]) =>
      [path, [...own.keys()].filter((line) => isWanted(own.get(line) === true))] as const,
  );
  return Object.fromEntries(entries.filter(([, own]) => own.length > 0));
}

/** Adds all that the experiments have shown to what the analysers found. */
export async function withExperiments(
  analysis: Analysis,
  experiments: Experiments,
): Promise<Analysis> {
  const { subject, undone, mutated, coverage, leftOut } = experiments;
  const measured =
    subject && coverage.head && (await measureChange(subject.change, coverage.head, coverage.base));
  // Where the whole change is untested, a gap in it is no news.
  const gaps = measured?.findings.filter(({ file }) => !undone.untested.has(file ?? '')) ?? [];
  const unchecked = [
    ...experiments.blindSpots,
    ...(undone.leftOut > 0
      ? [
          `${count(undone.leftOut, 'changed file was', 'changed files were')} not undone one by one.`,
        ]
      : []),
    ...(leftOut.length > 0
      ? [`run_tests.budget_seconds left no time for ${listed([...new Set(leftOut)])}.`]
      : []),
  ];
  const pinned = mutated.lines.size > 0 && {
    pinnedLines: linesWhere(mutated.lines, Boolean),
    coveredLines:
      measured?.details.coveredLines ??
      analysis.details.coveredLines ??
      linesWhere(mutated.lines, () => true),
  };
  return {
    findings: [...experiments.findings, ...analysis.findings, ...gaps],
    metrics: { ...analysis.metrics, ...measured?.metrics },
    details: { ...analysis.details, ...measured?.details, ...pinned },
    warnings: [...analysis.warnings, ...unchecked.map((text) => `Not checked: ${text}`)],
    measuredFiles: measured?.measuredFiles ?? analysis.measuredFiles,
    blindSpots: unchecked.map((text) => `**Not checked**: ${text}`),
    whatRan: whatRan(experiments),
  };
}
