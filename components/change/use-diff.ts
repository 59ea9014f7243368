'use client';

import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { useTRPC } from '@/components/api/trpc';
import type { ShownDiff } from './change';

/** Null while it loads. A page stays readable whatever happened to its repository. */
export function useDiff(runId: string): ShownDiff | null {
  const { data, error } = useQuery(
    useTRPC().browse.diff.queryOptions(
      { runId },
      { staleTime: ({ state }) => (state.data?.kind === 'available' ? 'static' : 0) },
    ),
  );
  return useMemo(
    () => data ?? (error && { kind: 'unavailable', reason: error.message }),
    [data, error],
  );
}
