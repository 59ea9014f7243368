import {
  isReviewed,
  spentOn,
  type Estimate,
  type Evaluation,
  type ModelEstimate,
} from '@/server/domain/evaluation/evaluation';
import type { Interval } from '@/server/domain/evaluation/intervals';
import { thresholdsToReport } from '@/server/domain/evaluation/json-report';
import { effortOf, markCases, scoreOf, type Share } from '@/server/domain/evaluation/score';
import {
  describeCases,
  inSeconds,
  limitsOf,
  percent,
  points,
  rangeOf,
} from '@/server/domain/evaluation/wording';
import { formatCost } from '@/server/domain/runs/format-cost';
import { count, shortCommit } from '@/server/domain/words';

const warningLine = (warning: string): string => `Warning: ${warning}`;

export function plannedCaseLines({ cases }: Estimate): string[] {
  return cases.flatMap(({ commit, subject, size, bugs }) => [
    `${shortCommit(commit)} ${subject} (${count(size, 'line')})`,
    ...bugs.map(({ fix }) => `        fixed by ${shortCommit(fix.commit)} ${fix.subject}`),
  ]);
}

function modelEstimateLine(estimate: ModelEstimate): string {
  const { model, reviews, inputTokens, costUsd, isMeasured } = estimate;
  const basis = isMeasured ? 'going by its reviews so far' : 'depending on how much it reads';
  const cost = costUsd
    ? `about ${withRange(costUsd, formatCost)}, ${basis}`
    : 'cost unknown, as it has no entry in prices';
  return `  ${model}: ${count(reviews, 'review')}, at least ${count(inputTokens, 'input token')}, ${cost}`;
}

function budgetLine({ budgetUsd, spentUsd, models }: Estimate): string {
  if (budgetUsd === null) return 'No budget_usd is set, so nothing limits the spending.';
  const most = models.reduce((sum, { costUsd }) => sum + (costUsd?.high ?? 0), spentUsd ?? 0);
  const spent = spentUsd ? `, of which ${formatCost(spentUsd)} is spent` : '';
  const outlook = most > budgetUsd ? ' The evaluation may stop there, unfinished.' : '';
  return `budget_usd is ${formatCost(budgetUsd)}${spent}.${outlook}`;
}

export function estimateLines(estimate: Estimate): string[] {
  const { repositoryName, branch, cases, finished, warnings } = estimate;
  const opening = [
    `${repositoryName}, ${branch}: ${describeCases(cases)}.`,
    ...warnings.map(warningLine),
  ];
  const toDo = estimate.models.filter(({ reviews }) => reviews > 0);
  if (toDo.length === 0) {
    return [
      ...opening,
      'Every review is stored already, so this costs nothing. --fresh makes them anew.',
    ];
  }
  return [
    ...opening,
    ...(finished > 0
      ? [`Stored already, and not paid for again: ${count(finished, 'review')}.`]
      : []),
    'Estimated cost:',
    ...toDo.map(modelEstimateLine),
    budgetLine(estimate),
  ];
}

function table(rows: string[][]): string[] {
  const widthOf = (column: number): number =>
    Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    `  ${row.map((cell, column) => cell.padEnd(widthOf(column))).join('   ')}`.trimEnd(),
  );
}

function withRange(interval: Interval | null, format: (value: number) => string): string {
  return interval ? `${format(interval.value)} (${rangeOf(interval, format)})` : '—';
}

function shareCell({ count: part, of, interval }: Share): string {
  return interval ? `${part}/${of} (${rangeOf(interval, percent)})` : '—';
}

function modelLines(evaluation: Evaluation, model: string): string[] {
  const { usage, seconds, costPerReview, secondsPerReview, failed, pending } = effortOf(
    evaluation,
    model,
  );
  const rows = thresholdsToReport(evaluation).map((confidence_threshold) => {
    const score = scoreOf(
      markCases(evaluation, model, { ...evaluation.thresholds, confidence_threshold }),
    );
    const isSet = confidence_threshold === evaluation.thresholds.confidence_threshold;
    return [
      `${confidence_threshold}${isSet ? ' (set)' : ''}`,
      shareCell(score.bugsPointedAt),
      shareCell(score.othersBlocked),
      score.othersBlocked.of > 0 ? String(score.findingsOnOthers) : '—',
      withRange(score.net, points),
    ];
  });
  const hasResults = evaluation.reviews.some(
    (review) => review.model === model && isReviewed(review),
  );
  const head = [
    'Confidence',
    'Bugs pointed at',
    'Others blocked',
    'Findings on others',
    'Net score',
  ];
  const cost = usage.costUsd === null ? 'unknown' : formatCost(usage.costUsd);
  const each = (interval: Interval | null, format: (value: number) => string): string =>
    interval ? `, ${withRange(interval, format)} a review` : '';
  return [
    '',
    model,
    ...(hasResults ? table([head, ...rows]) : []),
    `  Cost: ${cost}${each(costPerReview, formatCost)}`,
    `  Time: ${inSeconds(seconds)}${each(secondsPerReview, inSeconds)}`,
    ...(pending > 0 ? [`  Not counted: ${count(pending, 'review')} still to do`] : []),
    ...(failed.length > 0 ? [`  Not counted: ${count(failed.length, 'review')} that failed`] : []),
    ...failed.map(({ commit, reason }) => `    ${shortCommit(commit)}: ${reason}`),
  ];
}

export function evaluationLines(evaluation: Evaluation): string[] {
  const { repositoryName, head, cases, models, reviews, thresholds, warnings } = evaluation;
  const { costUsd } = spentOn(reviews);
  return [
    `${repositoryName} at ${shortCommit(head)}: ${describeCases(cases)}.`,
    `Findings block from ${thresholds.fix_threshold} severity. The net score is the share of bugs pointed at, less the share of others blocked.`,
    ...warnings.map(warningLine),
    ...models.flatMap((model) => modelLines(evaluation, model)),
    ...(costUsd === null ? [] : ['', `This evaluation has spent ${formatCost(costUsd)}.`]),
    '',
    'Limits',
    ...limitsOf(cases).map((limit) => `  - ${limit}`),
  ];
}
