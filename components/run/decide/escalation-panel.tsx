'use client';

import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { AttemptBadge } from '@/components/run/attempts/looks';
import { ObjectionList } from '@/components/run/attempts/objection-list';
import { currentAttempts, openTasks, type Run, type RunDetail } from '@/components/run/run-detail';
import { Button } from '@/components/ui/button';
import { CodeSpans } from '@/components/ui/code-spans';
import { CopyButton } from '@/components/ui/copy-button';
import { Notice } from '@/components/ui/notice';
import { questionsOf } from '@/server/domain/runs/proof';
import { AcceptButton } from './accept-button';
import { MoreAttemptsButton } from './more-attempts-button';
import { Panel } from './panel';
import { WaiveButton } from './waive-button';

/** The run's problem ends with the last attempt's reasons, which the list below shows already. */
function whyItStopped({ problem }: Run, lastReasons: string[] = []): string {
  return (problem ?? '').replace(lastReasons.join(' '), '');
}

export function EscalationPanel(detail: RunDetail): ReactElement {
  const { run } = detail;
  const attempts = currentAttempts(detail);
  const fixed = openTasks(detail).filter(({ fixCommit }) => fixCommit);
  const acceptable = attempts.filter(({ number }) => detail.acceptableAttempts.includes(number));
  const asking = acceptable.at(-1);
  const take = useMutation(useTRPC().runs.takeByHand.mutationOptions());
  const command = run.handBranch && `git switch ${run.handBranch}`;
  return (
    <Panel
      state={run.state}
      title="This needs your decision"
      actions={
        <>
          <MoreAttemptsButton {...detail} />
          {acceptable.toReversed().map((attempt) => (
            <AcceptButton key={attempt.id} run={run} attempt={attempt} />
          ))}
          <Button
            busy={take.isPending}
            onClick={() => take.mutate({ runId: run.id, version: run.version })}
          >
            Take it by hand
          </Button>
          <WaiveButton {...detail} />
        </>
      }
    >
      <p className="wrap-anywhere">{whyItStopped(run, attempts.at(-1)?.reasons)}</p>
      {attempts.length > 0 && (
        <ol aria-label="What was tried" className="divide-y rounded-md border">
          {attempts.map(({ id, number, outcome, reasons, groups }) => (
            <li key={id} className="flex flex-wrap gap-x-4 gap-y-1 px-3 py-2">
              <div className="w-52 shrink-0">
                <p className="flex items-center gap-2 font-medium">
                  Attempt {number} <AttemptBadge outcome={outcome} groups={groups} />
                </p>
                <p className="text-xs wrap-anywhere text-muted">by {groups[0]?.fixer}</p>
              </div>
              <p className="min-w-0 flex-1 basis-64 wrap-anywhere whitespace-pre-line">
                <CodeSpans>{reasons.join('\n')}</CodeSpans>
              </p>
            </li>
          ))}
        </ol>
      )}
      {asking && (
        <div className="space-y-1.5">
          <h3 className="font-medium">Are these changes in attempt {asking.number} right?</h3>
          <ObjectionList objections={questionsOf(asking.groups)} />
        </div>
      )}
      {fixed.length > 0 && (
        <Notice tone="success">
          The fix for {fixed.map(({ key }) => key).join(', ')} was accepted and is kept on{' '}
          {run.fixBranch}. To apply it alone, waive the rest.
        </Notice>
      )}
      {command && (
        <Notice
          tone="accent"
          title="The accepted fixes and the last rejected patch are on a branch"
          action={
            <CopyButton size="sm" text={command}>
              Copy
            </CopyButton>
          }
        >
          <code className="block py-1 font-mono text-xs">{command}</code>
          Finish the work there, merge it into {run.branch} and review that again.
        </Notice>
      )}
    </Panel>
  );
}
