'use client';

import { useQuery } from '@tanstack/react-query';
import { useTRPC, type Outputs } from '@/components/api/trpc';
import { useIsHydrated } from '@/components/ui/use-is-hydrated';
import { denial, type ProcedurePath } from '@/server/domain/access/permissions';

/** A page left open learns this soon that its role has changed or its session has ended. */
const RECHECK_MS = 15_000;

export type Me = Outputs['account']['me'];

/** Null where there is no sign-in, and until the server has said who is signed in. */
export function useSignedIn(): Me | null {
  const { data } = useQuery(
    useTRPC().account.me.queryOptions(undefined, {
      staleTime: RECHECK_MS,
      refetchInterval: ({ state }) => state.data?.kind !== 'local' && RECHECK_MS,
    }),
  );
  return useIsHydrated() && data && data.kind !== 'local' ? data : null;
}

/** Why this person may not call a procedure, or null. The server decides; this only explains. */
export function useDenial(path: ProcedurePath): string | null {
  const me = useSignedIn();
  return me && denial(me.role, path);
}
