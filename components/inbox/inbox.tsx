'use client';

import { CircleCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Outputs } from '@/components/api/trpc';
import { RunRow, type RunSummary } from '@/components/runs/run-row';
import { List } from '@/components/ui/list';
import { useListNavigation } from '@/components/ui/list-navigation';
import { Section } from '@/components/ui/section';
import { EmptyState } from '@/components/ui/states';
import { STATE_LABELS, WAITING_STATES } from '@/server/domain/runs/state-machine';
import { SlaSummary } from './sla-summary';

function RunList({ runs, grouped }: { runs: RunSummary[]; grouped?: boolean }): ReactElement {
  return (
    <List>
      {runs.map((run) => (
        <RunRow key={run.id} run={run} grouped={grouped} />
      ))}
    </List>
  );
}

export function Inbox({ waiting, inProgress, recent }: Outputs['runs']['inbox']): ReactElement {
  useListNavigation('run');
  const groups = WAITING_STATES.map((state) => ({
    title: STATE_LABELS[state],
    runs: waiting.filter((run) => run.state === state),
  })).filter(({ runs }) => runs.length > 0);
  return (
    <div className="space-y-7">
      {waiting.length > 0 ? (
        <SlaSummary runs={[...waiting, ...inProgress]} />
      ) : (
        <EmptyState icon={CircleCheck} title="Nothing needs you">
          Escalations, approvals and fixes ready to apply appear here as they happen.
        </EmptyState>
      )}
      {groups.map(({ title, runs }) => (
        <Section key={title} title={title} count={runs.length}>
          <RunList runs={runs} grouped />
        </Section>
      ))}
      {inProgress.length > 0 && (
        <Section title="In progress" count={inProgress.length}>
          <RunList runs={inProgress} />
        </Section>
      )}
      {recent.length > 0 && (
        <Section title="Recently finished">
          <RunList runs={recent} />
        </Section>
      )}
    </div>
  );
}
