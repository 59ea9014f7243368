'use client';

import type { ReactElement } from 'react';
import type { Outputs } from '@/components/api/trpc';
import { PriorityBadge } from '@/components/status/badges';
import { useNow } from '@/components/ui/relative-time';
import { SLAS } from '@/server/domain/runs/sla';
import { count } from '@/server/domain/words';

/** Each priority's SLA, with the open tasks that fall under it. */
export function SlaSummary({ slas }: Pick<Outputs['runs']['inbox'], 'slas'>): ReactElement {
  const now = useNow();
  const tiles = slas.map(({ dueTimes, ...sla }) => ({
    ...sla,
    overdueRuns: dueTimes.filter((time) => time < now).length,
  }));
  return (
    <ul
      aria-label="Open tasks by priority"
      className="grid grid-cols-2 gap-px overflow-hidden rounded-lg border bg-line md:grid-cols-4"
    >
      {tiles.map(({ priority, openTasks, overdueRuns }) => (
        <li key={priority} className="bg-surface px-4 py-3">
          <p className="flex flex-wrap items-center gap-x-2">
            <PriorityBadge priority={priority} />
            <span className={openTasks > 0 ? 'font-semibold' : 'text-muted'}>
              {count(openTasks, 'open task')}
            </span>
            {overdueRuns > 0 && (
              <span className="text-xs font-medium text-danger">
                {count(overdueRuns, 'run')} overdue
              </span>
            )}
          </p>
          <p className="mt-1 text-xs text-muted">
            {SLAS[priority].label}: {SLAS[priority].allowed}
          </p>
        </li>
      ))}
    </ul>
  );
}
