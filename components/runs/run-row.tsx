'use client';

import { AlarmClock } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Outputs } from '@/components/api/trpc';
import { Place } from '@/components/browse/place';
import { RunStateBadge, RunStateIcon } from '@/components/status/badges';
import { Badge } from '@/components/ui/badge';
import { formatRoughly } from '@/components/ui/duration';
import { ListRow } from '@/components/ui/list';
import { RelativeTime, useNow } from '@/components/ui/relative-time';
import { SLAS } from '@/server/domain/runs/sla';
import { completeTone, statusLine } from './status-line';

export type RunSummary = Outputs['runs']['inbox']['waiting'][number];

function Due({ deadline }: { deadline: NonNullable<RunSummary['deadline']> }): ReactElement {
  const left = Date.parse(deadline.at) - useNow();
  const sla = `${deadline.priority} ${SLAS[deadline.priority].label.toLowerCase()}`;
  if (left >= 0) return <span>{`${sla} · due in ${formatRoughly(left)}`}</span>;
  return (
    <Badge tone="danger" icon={AlarmClock}>
      {`${sla} · overdue by ${formatRoughly(-left)}`}
    </Badge>
  );
}

/** Under a heading that names its state, a run needs only the icon. */
export function RunRow({ run, grouped }: { run: RunSummary; grouped?: boolean }): ReactElement {
  return (
    <ListRow
      href={`/runs/${run.id}`}
      leading={grouped && <RunStateIcon state={run.state} />}
      title={run.title}
      meta={
        <>
          <span className="text-ink">{statusLine(run)}</span>
          <Place repository={run.repository.name} branch={run.branch} topicId={run.topicId} />
          {run.aReviewerFailed && <span className="text-warning">Not fully reviewed</span>}
          {run.noModelLooked && <span>No model looked</span>}
        </>
      }
      trailing={
        <>
          {run.deadline && <Due deadline={run.deadline} />}
          {!grouped && <RunStateBadge state={run.state} tone={completeTone(run)} />}
          <span className="sm:w-14 sm:text-right">
            <RelativeTime at={run.stateSince} />
          </span>
        </>
      }
    />
  );
}
