'use client';

import type { ReactElement } from 'react';
import type { RunSummary } from '@/components/runs/run-row';
import { PriorityBadge } from '@/components/status/badges';
import { useNow } from '@/components/ui/relative-time';
import { PRIORITIES } from '@/server/domain/findings/priority';
import { SLAS } from '@/server/domain/runs/sla';
import { count } from '@/server/domain/words';

/** Each priority's SLA, with the open tasks that fall under it. */
export function SlaSummary({ runs }: { runs: RunSummary[] }): ReactElement {
  const now = useNow();
  return (
    <ul
      aria-label="Open tasks by priority"
      className="grid grid-cols-2 gap-px overflow-hidden rounded-lg border bg-line md:grid-cols-4"
    >
      {PRIORITIES.map((priority) => {
        const open = runs.reduce((sum, run) => sum + run.blocking[priority], 0);
        const overdue = runs.filter(
          ({ deadline }) => deadline?.priority === priority && Date.parse(deadline.at) < now,
        );
        return (
          <li key={priority} className="bg-surface px-4 py-3">
            <p className="flex flex-wrap items-center gap-x-2">
              <PriorityBadge priority={priority} />
              <span className={open > 0 ? 'font-semibold' : 'text-muted'}>
                {count(open, 'open task')}
              </span>
              {overdue.length > 0 && (
                <span className="text-xs font-medium text-danger">
                  {count(overdue.length, 'run')} overdue
                </span>
              )}
            </p>
            <p className="mt-1 text-xs text-muted">
              {SLAS[priority].label}: {SLAS[priority].allowed}
            </p>
          </li>
        );
      })}
    </ul>
  );
}
