'use client';

import { CircleCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Outputs } from '@/components/api/trpc';
import { RunRow, type RunSummary } from '@/components/runs/run-row';
import { List } from '@/components/ui/list';
import { useListNavigation } from '@/components/ui/list-navigation';
import { Section } from '@/components/ui/section';
import { EmptyState } from '@/components/ui/states';
import { STATE_LABELS } from '@/server/domain/runs/state-machine';
import { GroupPager } from './group-pager';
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

export function Inbox(inbox: Outputs['runs']['inbox']): ReactElement {
  const { waiting, inProgress, recent, groups, slas } = inbox;
  useListNavigation('run');
  return (
    <div className="space-y-7">
      {waiting.length > 0 ? (
        <SlaSummary slas={slas} />
      ) : (
        <EmptyState icon={CircleCheck} title="Nothing needs you">
          Escalations, approvals and fixes ready to apply appear here as they happen.
        </EmptyState>
      )}
      {groups
        .filter(({ total }) => total > 0)
        .map((group) => {
          const { name, total } = group;
          const title = name === 'in_progress' ? 'In progress' : STATE_LABELS[name];
          const pager = <GroupPager group={group} title={title} />;
          return (
            <Section key={name} title={title} count={total} actions={pager}>
              {name === 'in_progress' ? (
                <RunList runs={inProgress} />
              ) : (
                <RunList runs={waiting.filter(({ state }) => state === name)} grouped />
              )}
            </Section>
          );
        })}
      {recent.length > 0 && (
        <Section title="Recently finished">
          <RunList runs={recent} />
        </Section>
      )}
    </div>
  );
}
