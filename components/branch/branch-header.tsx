import { ArrowRight, GitCommitHorizontal } from 'lucide-react';
import type { ReactElement } from 'react';
import { PullLink } from '@/components/pull-requests/pull-link';
import { HeaderReviewAgain } from '@/components/run/decide/review-again-button';
import { LinkButton } from '@/components/ui/button';
import { CodeSpans } from '@/components/ui/code-spans';
import { PageHeader } from '@/components/ui/page-header';
import { RelativeTime } from '@/components/ui/relative-time';
import { shortCommit } from '@/server/domain/words';
import type { Branch } from './use-branch';

export function BranchHeader({ topic, latest }: Branch): ReactElement {
  const { repository } = topic;
  const { run } = latest;
  const base = run.baseCommit ? `${shortCommit(run.baseCommit)}..` : '';
  return (
    <PageHeader
      title={topic.pull ? run.title : topic.name}
      breadcrumbs={[
        { label: 'Repositories', href: '/repositories' },
        { label: repository.name, href: `/repositories/${repository.id}` },
      ]}
      description={
        <div className="flex flex-wrap items-center gap-x-4 gap-y-1 wrap-anywhere">
          {topic.pull ? (
            <PullLink {...topic.pull} />
          ) : (
            <span className="text-ink">
              <CodeSpans>{run.title}</CodeSpans>
            </span>
          )}
          <span className="flex items-center gap-1.5">
            <GitCommitHorizontal className="size-3.5" />
            <span className="font-mono text-xs">{base + shortCommit(run.commit)}</span>
            {run.uncommitted && 'with uncommitted work'}
          </span>
          {run.prNumber && !topic.pull && <span>#{run.prNumber}</span>}
          {topic.checkout && <span className="font-mono text-xs">{topic.checkout}</span>}
          <span>
            Latest run started <RelativeTime at={run.createdAt} />
          </span>
        </div>
      }
      actions={
        <>
          <HeaderReviewAgain {...latest} />
          <LinkButton href={`/runs/${run.id}`}>
            Open the run <ArrowRight />
          </LinkButton>
        </>
      }
    />
  );
}
