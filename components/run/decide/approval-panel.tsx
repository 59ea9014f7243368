'use client';

import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTRPC, useTRPCClient } from '@/components/api/trpc';
import { openTasks, type RunDetail, type TaskWithFinding } from '@/components/run/run-detail';
import { Checkbox } from '@/components/ui/checkbox';
import { Disclosure } from '@/components/ui/disclosure';
import { NAV_ITEM } from '@/components/ui/list-navigation';
import { Notice } from '@/components/ui/notice';
import { QueryState } from '@/components/ui/query-state';
import { useUrlState } from '@/components/ui/url-state';
import { useKeptState } from '@/components/ui/use-kept-state';
import type { ObjectionKind } from '@/server/domain/runs/objections';
import { count, listed } from '@/server/domain/words';
import { AllowField } from './allow-field';
import { FindingLabel } from './finding-label';
import { fixerName, planInBrief, PlanFacts, PlanWarnings } from './fix-plan';
import { GuidanceField } from './guidance-field';
import { MainAction } from './main-action';
import { OldFailures } from './old-failures';
import { Panel } from './panel';

/** Applying a fix for only some of the tasks brings the run back to this panel. */
function PartlyApplied(detail: RunDetail): ReactElement | null {
  const applied = detail.tasks.filter(
    ({ runId, status, fixCommit }) =>
      runId === detail.run.id && status === 'completed' && fixCommit,
  );
  if (applied.length === 0) return null;
  const left = openTasks(detail).length;
  return (
    <Notice
      tone="success"
      title={`The fix for ${listed(applied.map(({ key }) => key))} was applied`}
    >
      {count(left, 'task still awaits', 'tasks still await')} approval.
    </Notice>
  );
}

export function ApprovalPanel(props: { detail: RunDetail; brief?: boolean }): ReactElement {
  const { detail, brief } = props;
  const { run } = detail;
  const api = useTRPCClient();
  const plan = useQuery(useTRPC().runs.plan.queryOptions({ runId: run.id }));
  const [guidance, setGuidance] = useKeptState(`approve ${run.id} guidance`, '');
  const [allow, setAllow] = useKeptState<ObjectionKind[]>(`approve ${run.id} allow`, []);
  const [without, setWithout] = useUrlState('without', '');
  const pending = openTasks(detail);
  const chosen = pending.filter(({ key }) => !without.split(',').includes(key));
  const tasks = chosen.map(({ key }) => key);
  const files = [...new Set(chosen.flatMap(({ finding }) => finding.file ?? []))];
  const afterwards = plan.data?.config.auto_apply
    ? `An accepted fix is applied to ${run.branch} without asking again.`
    : `The fix is made in a throwaway worktree. ${run.branch} changes only when you apply it.`;

  function toggle(toggled: TaskWithFinding): void {
    const left = pending.filter((task) => chosen.includes(task) === (task === toggled));
    setWithout(left.map(({ key }) => key).join(','));
  }

  const choices = (
    <div className="grid gap-x-8 gap-y-4 @2xl:grid-cols-5">
      <div className="min-w-0 space-y-3 @2xl:col-span-3">
        <ul
          aria-label="Tasks to approve"
          className="max-h-96 divide-y overflow-y-auto rounded-md border"
        >
          {pending.map((task) => (
            <li key={task.id}>
              <Checkbox
                className="w-full cursor-pointer px-3 py-2 hover:bg-subtle"
                label={<FindingLabel finding={task.finding} taskKey={task.key} />}
                checked={chosen.includes(task)}
                onChange={() => toggle(task)}
                {...NAV_ITEM}
              />
            </li>
          ))}
        </ul>
        <GuidanceField value={guidance} onChange={setGuidance} plan={plan.data} />
        <AllowField value={allow} onChange={setAllow} />
      </div>
      <div className="min-w-0 @2xl:col-span-2">
        <QueryState query={plan}>
          {(data) => <PlanFacts plan={data} run={run} files={files} />}
        </QueryState>
      </div>
    </div>
  );
  return (
    <Panel
      state={run.state}
      title="Approve a fix"
      note={afterwards}
      actions={
        <MainAction
          run={run}
          label={`Approve ${count(tasks.length, 'task')}`}
          hotkey="a"
          consequence={`${tasks.join(', ')}. Fixer: ${plan.data && fixerName(plan.data)}. ${afterwards}`}
          disabled={tasks.length === 0 || !plan.data}
          decide={async (seen) => {
            await api.runs.approve.mutate({ ...seen, tasks, guidance, allow });
            setWithout('');
            setGuidance(null);
            setAllow(null);
          }}
        />
      }
    >
      <PartlyApplied {...detail} />
      {brief && !plan.error ? (
        <Disclosure
          defaultOpen={without !== '' || guidance !== '' || allow.length > 0}
          summary={
            <>
              <span className="text-ink">Tasks, guidance and limits.</span>{' '}
              {plan.data && planInBrief(plan.data)}
            </>
          }
        >
          {choices}
        </Disclosure>
      ) : (
        choices
      )}
      {plan.data && <OldFailures detail={detail} plan={plan.data} />}
      {plan.data && <PlanWarnings plan={plan.data} run={run} tasks={tasks} />}
    </Panel>
  );
}
