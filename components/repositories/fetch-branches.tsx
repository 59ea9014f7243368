'use client';

import { useMutation } from '@tanstack/react-query';
import clsx from 'clsx';
import { RefreshCw } from 'lucide-react';
import { useEffect, type ReactElement } from 'react';
import { Permitted } from '@/components/access/permitted';
import { INLINE_ERROR, useTRPC } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { RelativeTime } from '@/components/ui/relative-time';

interface FetchProps {
  repositoryId: string;
  className?: string;
}

function Fetcher({ repositoryId, className }: FetchProps): ReactElement {
  const { mutate, isPending, isSuccess, error, submittedAt } = useMutation(
    useTRPC().repositories.fetch.mutationOptions(INLINE_ERROR),
  );
  useEffect(() => mutate({ repositoryId }), [mutate, repositoryId]);
  return (
    <div className={clsx('space-y-2', className)}>
      <div className="flex flex-wrap items-center gap-2">
        <Button
          size="sm"
          icon={RefreshCw}
          busy={isPending}
          onClick={() => mutate({ repositoryId })}
        >
          Fetch
        </Button>
        <p aria-live="polite" className="text-xs text-muted">
          {isPending && 'Looking for new branches and commits…'}
          {isSuccess && (
            <>
              Fetched <RelativeTime at={new Date(submittedAt).toISOString()} />
            </>
          )}
        </p>
      </div>
      {error && (
        <Notice tone="warning" title="The branches may be out of date">
          {error.message}
        </Notice>
      )}
    </div>
  );
}

/** For a repository that was added by URL: fetches as it appears, and again on request. */
export function FetchBranches(props: FetchProps): ReactElement {
  return (
    <Permitted to="repositories.fetch">
      <Fetcher {...props} />
    </Permitted>
  );
}
