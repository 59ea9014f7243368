import { History, Minus, Plus } from 'lucide-react';
import Link from 'next/link';
import type { ReactElement } from 'react';
import { findingHref } from '@/components/browse/links';
import { LookBadge, PriorityBadge, RunStateBadge, type Look } from '@/components/status/badges';
import { REVIEWER_NAMES } from '@/components/status/format';
import { Badge } from '@/components/ui/badge';
import { CodeSpans } from '@/components/ui/code-spans';
import { Disclosure } from '@/components/ui/disclosure';
import { NAV_ITEM } from '@/components/ui/list-navigation';
import { RelativeTime } from '@/components/ui/relative-time';
import { isReviewed } from '@/server/domain/findings/verdict';
import { REVIEW_TYPES } from '@/server/domain/reviews/review-type';
import { shortCommit } from '@/server/domain/words';
import type { Topic } from './use-branch';

type Run = Topic['runs'][number];
type Change = Run['changes'][number];

const LISTED_AT_ONCE = 8;

const LOOKS: Record<Change['change'], Look> = {
  new: { tone: 'neutral', icon: Plus, label: 'New' },
  regressed: { tone: 'danger', icon: History, label: 'Regressed' },
  resolved: { tone: 'success', icon: Minus, label: 'Resolved' },
};

function tally(run: Run): string {
  const amounts = Object.keys(LOOKS).flatMap((kind) => {
    const amount = run.changes.filter(({ change }) => change === kind).length;
    return amount > 0 ? `${amount} ${kind}` : [];
  });
  if (amounts.length > 0) return amounts.join(', ');
  return isReviewed(run) ? 'No finding came or went' : 'No finished review';
}

function gapsOf({ reviewerStatuses }: Run): string[] {
  if (reviewerStatuses.length === 0) return [];
  return REVIEW_TYPES.flatMap((type) => {
    const status = reviewerStatuses.find((reviewer) => reviewer.type === type)?.status;
    if (status === undefined) return `${REVIEWER_NAMES[type]} reviewer left out`;
    return status === 'failed' ? `${REVIEWER_NAMES[type]} reviewer failed` : [];
  });
}

function Changes({ changes }: { changes: Change[] }): ReactElement {
  return (
    <ul className="mt-2 space-y-1.5">
      {changes.map(({ change, finding }) => (
        <li key={change + finding.id} className="flex gap-2">
          <span className="flex w-22 shrink-0">
            <LookBadge look={LOOKS[change]} />
          </span>
          <PriorityBadge priority={finding.priority} />
          <span className="flex min-w-0 flex-wrap items-baseline gap-x-3 wrap-anywhere">
            <Link href={findingHref(finding)} prefetch={false} className="hover:underline">
              <CodeSpans>{finding.title}</CodeSpans>
            </Link>
            <span className="font-mono text-xs text-muted">{finding.file}</span>
          </span>
        </li>
      ))}
    </ul>
  );
}

function RunEntry({ run, speaks }: { run: Run; speaks: boolean }): ReactElement {
  const rest = run.changes.slice(LISTED_AT_ONCE);
  return (
    <li className="px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Link
          href={`/runs/${run.id}`}
          prefetch={false}
          className="min-w-0 scroll-my-16 font-medium wrap-anywhere hover:underline"
          {...NAV_ITEM}
        >
          <CodeSpans>{run.title}</CodeSpans>
        </Link>
        {speaks && <Badge tone="accent">Latest</Badge>}
        <span className="flex items-center gap-3 text-xs text-muted sm:ml-auto">
          {/* The verdict above is the branch's. A run's own end should not compete with it. */}
          <RunStateBadge
            state={run.state}
            tone={run.state === 'complete' ? 'neutral' : undefined}
          />
          <span className="sm:w-14 sm:text-right">
            <RelativeTime at={run.createdAt} />
          </span>
        </span>
      </div>
      <p className="mt-0.5 flex flex-wrap gap-x-3 text-xs text-muted">
        <span className="font-mono">{shortCommit(run.commit)}</span>
        {run.uncommitted && <span>With uncommitted work</span>}
        <span className="text-ink">{tally(run)}</span>
        {gapsOf(run).map((gap) => (
          <span key={gap} className="text-warning">
            {gap}
          </span>
        ))}
      </p>
      {run.changes.length > 0 && <Changes changes={run.changes.slice(0, LISTED_AT_ONCE)} />}
      {rest.length > 0 && (
        <Disclosure summary={`${rest.length} more`} className="mt-1.5">
          <Changes changes={rest} />
        </Disclosure>
      )}
    </li>
  );
}

export function RunsTab({ runs, runId, hasOlderRuns, repository }: Topic): ReactElement {
  return (
    <div className="space-y-3">
      <ol aria-label="Runs, newest first" className="divide-y rounded-lg border bg-surface">
        {runs.map((run) => (
          <RunEntry key={run.id} run={run} speaks={run.id === runId} />
        ))}
      </ol>
      {hasOlderRuns && (
        <p className="text-muted">
          These are the newest {runs.length}. The rest are among{' '}
          <Link href={`/runs?repository=${repository.id}`} className="link">
            the repository’s runs
          </Link>
          .
        </p>
      )}
    </div>
  );
}
