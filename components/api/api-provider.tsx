'use client';

import {
  MutationCache,
  notifyManager,
  QueryClient,
  QueryClientProvider,
} from '@tanstack/react-query';
import { createTRPCClient, httpLink, httpSubscriptionLink, splitLink } from '@trpc/client';
import { useState, type ReactElement, type ReactNode } from 'react';
import { toast } from '@/components/ui/toast';
import type { AppRouter } from '@/server/api/router';
import { signInLink } from '@/server/domain/access/sign-in-page';
import { fetchOrExplain } from './fetch-or-explain';
import { TRPCProvider } from './trpc';
import { withoutFlags } from './without-flags';

const url = '/api/trpc';

// By default a timer tells a button that it is busy, and a second click can come before that.
notifyManager.setScheduler(queueMicrotask);

async function fetchSignedIn(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const response = await fetchOrExplain(input, init);
  const { location } = window;
  if (response.status === 401) location.assign(signInLink(location.pathname + location.search));
  return response;
}

function createApiClient(): ReturnType<typeof createTRPCClient<AppRouter>> {
  return createTRPCClient<AppRouter>({
    links: [
      withoutFlags,
      splitLink({
        condition: ({ type }) => type === 'subscription',
        true: httpSubscriptionLink({ url }),
        false: httpLink({ url, methodOverride: 'POST', fetch: fetchSignedIn }),
      }),
    ],
  });
}

function createQueryClient(): QueryClient {
  const client: QueryClient = new QueryClient({
    // The server is on this machine, so it answers even when the browser is offline.
    defaultOptions: {
      queries: { networkMode: 'always', retry: false },
      mutations: { networkMode: 'always' },
    },
    mutationCache: new MutationCache({
      onError(error, _input, _result, mutation) {
        if (!mutation.meta?.inlineError) toast.error(error.message);
      },
      // A refusal refreshes too, since it often means that the page was stale.
      onSettled: () => void client.invalidateQueries(),
    }),
  });
  return client;
}

export function ApiProvider({ children }: { children: ReactNode }): ReactElement {
  const [queryClient] = useState(createQueryClient);
  const [apiClient] = useState(createApiClient);
  return (
    <QueryClientProvider client={queryClient}>
      <TRPCProvider trpcClient={apiClient} queryClient={queryClient}>
        {children}
      </TRPCProvider>
    </QueryClientProvider>
  );
}
