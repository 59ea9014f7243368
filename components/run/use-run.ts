'use client';

import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useTRPC } from '@/components/api/trpc';
import { unfinishedStep, type RunDetail } from './run-detail';

/** A notice of a change can be lost, so a run at work is also asked now and then. */
export const RECHECK_MS = 5000;

export function useRun(runId: string): UseQueryResult<RunDetail, { message: string }> {
  return useQuery(
    useTRPC().runs.get.queryOptions(
      { runId },
      {
        refetchInterval: ({ state }) =>
          state.data && unfinishedStep(state.data) ? RECHECK_MS : false,
      },
    ),
  );
}
