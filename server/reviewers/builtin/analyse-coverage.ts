import type { CodeFile } from '@/server/code/code-file';
import { isTestPath } from '@/server/code/tests/test-paths';
import type { FindingDraft } from '@/server/domain/findings/finding';
import type { ReviewMetrics } from '@/server/domain/reviews/review-metrics';
import { count } from '@/server/domain/words';
import {
  totalsOf,
  type Coverage,
  type LineCoverage,
  type LineTotals,
} from '@/server/formats/coverage/coverage';
import { bytesIn } from '@/server/formats/packed-report';
import type { Analysis, AnalysisInput } from '@/server/reviewers/analysis';
import { changedSources, type ChangedSource } from './changed-sources';
import { continuedUnrun } from './continued-lines';
import { digestOf, digestReports, type CoverageDigest } from './digest-coverage.aside';
import { coverageWarnings, isStale } from './place-coverage';

interface MeasuredFile {
  source: CodeFile;
  /** The changed lines that the report measures, in order, each with whether a test ran it. */
  lines: [number, boolean][];
  /** How many of them count in the report's own total. */
  listed: number;
}

// Go and V8 measure whole blocks, with the blank lines, comments and brackets in them.
const NOT_CODE = /^\s*([\])};,\s]*$|\/\/|\/\*|\*[\s/]|# )/;
const WIDEST_GAP = 5;

async function measure(
  { source, added }: ChangedSource,
  coverage: LineCoverage,
): Promise<MeasuredFile> {
  const code = [...added].filter((line) => !NOT_CODE.test(source.lines[line - 1] ?? ''));
  const listed = code.filter((line) => coverage.has(line));
  const lines = [...listed, ...(await continuedUnrun(source, code, coverage))]
    .sort((a, b) => a - b)
    .map((line): [number, boolean] => [line, coverage.get(line) === true]);
  return { source, lines, listed: listed.length };
}

/** Uncovered lines that lie close together with no covered line between them. */
function stretchesOf({ lines }: MeasuredFile): number[][] {
  const stretches: number[][] = [];
  let previous = -Infinity;
  for (const [line, covered] of lines) {
    if (!covered && line - previous > WIDEST_GAP) stretches.push([]);
    if (!covered) stretches.at(-1)?.push(line);
    previous = covered ? -Infinity : line;
  }
  return stretches;
}

async function gapFinding(source: CodeFile, stretch: number[]): Promise<FindingDraft> {
  const [first = 1] = stretch;
  const last = stretch.at(-1) ?? first;
  return {
    reviewType: 'test',
    category: 'coverage_gap',
    priority: 'P2',
    confidence: 95,
    file: source.path,
    lines: [first, last],
    title: `No test runs ${count(stretch.length, 'changed line')}`,
    description:
      'The coverage report shows that no test reaches this code. If it throws or gives a wrong ' +
      'result, the suite still passes.',
    suggestion: 'Add a test that takes this path and asserts what comes of it.',
    evidence: await source.evidence([first, last]),
    traces: [],
    origin: { kind: 'coverage' },
  };
}

function percent(share: number): number {
  return Math.round(share * 10_000) / 100 || 0;
}

/**
 * Without the base's coverage, the delta is what the changed lines do to the total: the coverage of
 * all lines, less the coverage of those that did not change.
 */
function metricsOf(all: LineTotals, measured: MeasuredFile[], base: LineTotals): ReviewMetrics {
  if (all.lines === 0) return {};
  const changed = measured.flatMap(({ lines }) => lines.map(([, ran]) => ran));
  const unchanged = measured.reduce((rest, { listed }) => rest - listed, all.lines);
  const share = all.covered / all.lines;
  const changedCovered = changed.filter(Boolean).length;
  const metrics: ReviewMetrics = { coverage_percent: percent(share) };
  if (base.lines > 0) {
    const baseShare = base.covered / base.lines;
    metrics.base_coverage_percent = percent(baseShare);
    metrics.coverage_delta_percent = percent(share - baseShare);
  }
  if (changed.length === 0) return metrics;
  metrics.changed_lines_coverage_percent = percent(changedCovered / changed.length);
  metrics.uncovered_changed_lines = changed.length - changedCovered;
  if (base.lines === 0 && unchanged > 0) {
    const unchangedShare = (all.covered - changedCovered) / unchanged;
    metrics.coverage_delta_percent = percent(share - unchangedShare);
  }
  return metrics;
}

async function measureDigest(
  input: AnalysisInput,
  { coverage, totals, extensions }: CoverageDigest,
  base: Coverage | null,
): Promise<Analysis> {
  const changed = (await changedSources(input)).filter(
    ({ source, added }) => added.size > 0 && !isTestPath(source.path),
  );
  const measured = await Promise.all(
    changed.flatMap((each) => {
      const lines = coverage.get(each.source.path);
      return lines && !isStale(each.source, lines) ? [measure(each, lines)] : [];
    }),
  );
  const gaps = measured
    .map((file) => ({ source: file.source, stretches: stretchesOf(file) }))
    .filter(({ stretches }) => stretches.length > 0);
  const findings = gaps.flatMap(({ source, stretches }) =>
    stretches.map((stretch) => gapFinding(source, stretch)),
  );
  const uncovered = gaps.map(({ source, stretches }) => [source.path, stretches.flat()] as const);
  const ran = measured.map(
    ({ source, lines }) =>
      [source.path, lines.flatMap(([line, covered]) => (covered ? line : []))] as const,
  );
  return {
    findings: await Promise.all(findings),
    metrics: metricsOf(totals, measured, totalsOf(base ?? new Map())),
    details:
      totals.lines > 0
        ? { uncoveredLines: Object.fromEntries(uncovered), coveredLines: Object.fromEntries(ran) }
        : {},
    warnings: coverageWarnings(changed, coverage, extensions),
    measuredFiles: measured.map(({ source }) => source.path),
  };
}

function changedPaths({ changed }: AnalysisInput): string[] {
  return changed.map(({ path }) => path);
}

export function measureChange(
  input: AnalysisInput,
  coverage: Coverage,
  base: Coverage | null,
): Promise<Analysis> {
  return measureDigest(input, digestOf(coverage, changedPaths(input)), base);
}

/** The changed lines that no test runs, according to the attached reports. */
export async function analyseCoverage(
  input: AnalysisInput,
  signal: AbortSignal,
): Promise<Analysis> {
  const reports = input.attachments.filter(({ kind }) => kind === 'coverage');
  if (reports.length === 0) return { findings: [], metrics: {}, details: {}, warnings: [] };

  const files = new Set((await input.head.files()).keys());
  const { warnings, ...digest } = await digestReports(
    { reports, files, changed: changedPaths(input) },
    { bytes: bytesIn(...reports), signal },
  );
  const analysis = await measureDigest(input, digest, null);
  return { ...analysis, warnings: [...warnings, ...analysis.warnings] };
}
