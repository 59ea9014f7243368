import type { ReactElement } from 'react';
import type { RunEvent } from '@/components/live/use-run-events';
import { statusLine } from '@/components/runs/status-line';
import { formatCost, formatSpent, formatTokens } from '@/components/status/format';
import { Card } from '@/components/ui/section';
import { count } from '@/server/domain/words';
import { StateDiagram } from './diagram/state-diagram';
import { ReviewerStatuses } from './reviewer-statuses';
import { standingOf, type Run, type RunDetail } from './run-detail';

function spending(run: Run): string {
  const { usage, settings } = run;
  if (usage.calls === 0) return 'No model calls';
  const cached = usage.cachedTokens > 0 ? ` (${formatTokens(usage.cachedTokens)} cached)` : '';
  const budget = settings.budget_usd === null ? '' : ` of ${formatCost(settings.budget_usd)}`;
  return [
    count(usage.calls, 'model call'),
    `${formatTokens(usage.inputTokens)} tokens in${cached}, ${formatTokens(usage.outputTokens)} out`,
    `cost ${formatSpent(run)}${budget}`,
  ].join(' · ');
}

export function RunProgress(props: { detail: RunDetail; events: RunEvent[] }): ReactElement {
  const { detail, events } = props;
  const { run } = detail;
  // The log may be a moment ahead of the run, and the two must tell one story.
  const moves = events
    .filter(({ number }) => number <= run.lastEvent)
    .flatMap(({ fromState: from, toState: to }) => (to ? [{ from, to }] : []));
  return (
    <Card className="@container">
      <div className="space-y-2 px-4 py-3">
        <div className="flex flex-wrap items-baseline justify-between gap-x-6">
          <h2 className="font-semibold">{statusLine(standingOf(detail))}</h2>
          <p className="text-xs text-muted tabular-nums">{spending(run)}</p>
        </div>
        <StateDiagram state={run.state} moves={moves} />
      </div>
      <ReviewerStatuses {...detail} />
    </Card>
  );
}
