'use client';

import { useQuery } from '@tanstack/react-query';
import { useTRPC, type Outputs } from '@/components/api/trpc';

const POLL_MS = 700;

export type Tryout = NonNullable<Outputs['tryouts']['get']>;
export type Pass = Tryout['sandboxed'];

export function isRunning({ sandboxed, unconfined }: Tryout): boolean {
  return (unconfined ?? sandboxed).state === 'running';
}

/** Polled while it runs: a stream would take one of the browser's six connections in each tab. */
export function useTryout(repositoryId: string): {
  data: Tryout | null | undefined;
  error: { message: string } | null;
  refetch: () => unknown;
} {
  return useQuery(
    useTRPC().tryouts.get.queryOptions(
      { repositoryId },
      { refetchInterval: ({ state: { data } }) => (data && isRunning(data) ? POLL_MS : false) },
    ),
  );
}
