'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { UnreviewedNotice } from '@/components/coverage/unreviewed-notice';
import { FirstRunGuide } from '@/components/inbox/first-run-guide';
import { useInboxPages } from '@/components/inbox/group-pager';
import { Inbox } from '@/components/inbox/inbox';
import { NewReviewButton } from '@/components/runs/new-review-button';
import { PageHeader } from '@/components/ui/page-header';
import { QueryState } from '@/components/ui/query-state';

/** A notice of a change can be lost, and this page may stay open for days. */
const RECHECK_MS = 60_000;

export default function InboxPage(): ReactElement {
  const pages = useInboxPages();
  const inbox = useQuery(
    useTRPC().runs.inbox.queryOptions(
      { pages },
      { refetchInterval: RECHECK_MS, placeholderData: keepPreviousData },
    ),
  );
  const isFirstRun =
    inbox.data?.recent.length === 0 && inbox.data.groups.every(({ total }) => total === 0);
  return (
    <QueryState query={inbox} pageTitle="Inbox">
      {(data) => (
        <>
          <PageHeader title="Inbox" actions={!isFirstRun && <NewReviewButton />} />
          <UnreviewedNotice />
          {isFirstRun ? <FirstRunGuide /> : <Inbox {...data} />}
        </>
      )}
    </QueryState>
  );
}
