import Link from 'next/link';
import type { ReactElement } from 'react';
import type { Outputs } from '@/components/api/trpc';
import { findingHref } from '@/components/browse/links';
import { Place } from '@/components/browse/place';
import { FindingCard } from '@/components/findings/finding-card';
import { TaskStatusBadge } from '@/components/status/badges';
import { LinkButton } from '@/components/ui/button';
import { CodeBlock } from '@/components/ui/code-block';
import { CopyButton } from '@/components/ui/copy-button';
import { Disclosure } from '@/components/ui/disclosure';
import { FactRow, FactSheet } from '@/components/ui/fact-sheet';
import { PageHeader } from '@/components/ui/page-header';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import type { TaskText } from '@/server/domain/findings/task';
import { STATE_LABELS } from '@/server/domain/runs/state-machine';
import { shortCommit } from '@/server/domain/words';
import { TaskAttempts } from './task-attempts';

type Detail = Outputs['browse']['task'];

function taskCreateJson({ subject, description, activeForm }: TaskText): string {
  return JSON.stringify({ subject, description, activeForm }, null, 2);
}

function TaskFacts({ task, run, reviewKey }: Detail): ReactElement {
  return (
    <FactSheet>
      <FactRow name="Finding">
        <Link href={findingHref(task.finding)} className="link">
          {reviewKey}/{task.finding.key}
        </Link>
      </FactRow>
      <FactRow name="Run">
        <Link href={`/runs/${run.id}`} className="link">
          {STATE_LABELS[run.state]}
        </Link>
      </FactRow>
      <FactRow name="Found at">
        <code className="text-xs">{shortCommit(run.commit)}</code>
      </FactRow>
      {task.approvedBy && <FactRow name="Approved by">{task.approvedBy}</FactRow>}
      <FactRow name="Fix commit">
        {task.fixCommit ? (
          <span className="-my-1 -mr-2 flex items-center gap-1">
            <Link href={`/runs/${run.id}?tab=attempts`} className="link font-mono text-xs">
              {shortCommit(task.fixCommit)}
            </Link>
            <CopyButton
              variant="ghost"
              size="sm"
              text={task.fixCommit}
              aria-label="Copy the commit's id"
            />
          </span>
        ) : (
          'None'
        )}
      </FactRow>
      {task.fixCommit && run.fixBranch && (
        <FactRow name="Fix branch">
          <code className="text-xs">{run.fixBranch}</code>
        </FactRow>
      )}
    </FactSheet>
  );
}

export function TaskView(detail: Detail): ReactElement {
  const { task, run, topic, repository, attempts } = detail;
  const json = taskCreateJson(task);
  const canApprove = task.status === 'pending' && run.state === 'awaiting_approval';
  return (
    <>
      <PageHeader
        title={task.subject}
        breadcrumbs={[{ label: 'Tasks', href: '/tasks' }]}
        description={
          <div className="flex flex-wrap items-center gap-x-3 gap-y-1 wrap-anywhere">
            <TaskStatusBadge status={task.status} />
            <span>{task.key}</span>
            <Place repository={repository.name} branch={run.branch} topicId={topic.id} />
            <RelativeTime at={task.createdAt} />
          </div>
        }
        actions={
          <>
            <CopyButton text={json}>Copy as TaskCreate JSON</CopyButton>
            {canApprove && (
              <LinkButton variant="primary" href={`/runs/${run.id}`}>
                Go to approval
              </LinkButton>
            )}
          </>
        }
      />
      <div className="grid gap-6 lg:grid-cols-[minmax(0,1fr)_19rem]">
        <div className="min-w-0 space-y-6">
          <Section title="Finding">
            <FindingCard
              finding={task.finding}
              task={task}
              topic={topic}
              href={findingHref(task.finding)}
            />
          </Section>
          <Section title="Attempts" count={attempts.length}>
            <TaskAttempts {...detail} />
          </Section>
        </div>
        <Section title="Details">
          <TaskFacts {...detail} />
          <Disclosure summary="TaskCreate JSON" className="mt-3">
            <CodeBlock className="wrap-anywhere whitespace-pre-wrap">{json}</CodeBlock>
          </Disclosure>
        </Section>
      </div>
    </>
  );
}
