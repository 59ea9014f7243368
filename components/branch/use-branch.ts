'use client';

import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useTRPCClient, type Outputs } from '@/components/api/trpc';
import { unfinishedStep, type RunDetail } from '@/components/run/run-detail';
import { RECHECK_MS } from '@/components/run/use-run';

export type Topic = Outputs['browse']['topic'];

export interface Branch {
  topic: Topic;
  /** The run that speaks for it. */
  latest: RunDetail;
}

/** One query for both, so that the page never pairs a verdict with the run before. */
export function useBranch(id: string): UseQueryResult<Branch> {
  const api = useTRPCClient();
  return useQuery({
    queryKey: [['branch'], { input: { id } }],
    async queryFn(): Promise<Branch> {
      const topic = await api.browse.topic.query({ id });
      return { topic, latest: await api.runs.get.query({ runId: topic.runId }) };
    },
    refetchInterval: ({ state }) =>
      state.data && unfinishedStep(state.data.latest) ? RECHECK_MS : false,
  });
}
