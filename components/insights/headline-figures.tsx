import type { ReactElement } from 'react';
import { formatCount, formatShare } from '@/components/charts/format';
import { formatCost, formatTokens } from '@/components/status/format';
import type { Insights, Spend } from '@/server/domain/insights/insights';
import { count } from '@/server/domain/words';

function spendNote({ runs, unpricedRuns, tokens }: Spend): string {
  if (runs === 0) return 'No model calls recorded';
  if (unpricedRuns > 0) return `${count(unpricedRuns, 'run')} with calls of unknown cost`;
  return `${formatTokens(tokens)} tokens in ${count(runs, 'run')}`;
}

export function HeadlineFigures({ insights }: { insights: Insights }): ReactElement {
  const { findings, dismissed } = insights.total;
  const resolved = insights.resolution.reduce((sum, times) => sum + times.resolved, 0);
  const first = insights.attempts.find(({ number }) => number === 1);
  const tried = first ? first.accepted + first.rejected + first.error : 0;
  const spend = insights.totalSpend;
  const atLeast = spend.unpricedRuns > 0 && spend.costUsd !== null ? '≥ ' : '';
  const figures = [
    ['New findings', formatCount(findings), `${formatCount(resolved)} resolved in this period`],
    ['Dismissed', formatShare(dismissed, findings), count(dismissed, 'finding')],
    [
      'Fixed at first attempt',
      formatShare(first?.accepted ?? 0, tried),
      tried ? `Of ${count(tried, 'run')}` : 'No fix was attempted',
    ],
    ['Spend', atLeast + formatCost(spend.costUsd), spendNote(spend)],
  ];
  return (
    <dl className="grid grid-cols-2 gap-px overflow-hidden rounded-lg border bg-line md:grid-cols-4">
      {figures.map(([title, figure, note]) => (
        <div key={title} className="bg-surface px-4 py-3">
          <dt className="text-muted">{title}</dt>
          <dd className="text-xl font-semibold tracking-tight tabular-nums">{figure}</dd>
          <dd className="text-xs text-muted">{note}</dd>
        </div>
      ))}
    </dl>
  );
}
