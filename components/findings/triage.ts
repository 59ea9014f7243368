'use client';

import { useMutation } from '@tanstack/react-query';
import { useTRPCClient } from '@/components/api/trpc';
import type { Priority } from '@/server/domain/findings/priority';
import type { Finding } from './finding';
import { useUndo } from './use-undo';

interface Triage {
  busy: boolean;
  dismiss: (reason: string) => void;
  reopen: () => void;
  makeTask: () => void;
  setPriority: (priority: Priority) => void;
}

interface Action {
  done: string;
  decide: () => Promise<{ decisions: number[] }>;
}

export function useTriage({ id, runId, title }: Finding): Triage {
  const { findings } = useTRPCClient();
  const { announce } = useUndo();
  const target = { runId, findings: [id] };
  const { mutate, isPending } = useMutation({
    mutationFn: async ({ done, decide }: Action) => announce(done, (await decide()).decisions),
  });
  return {
    busy: isPending,
    dismiss: (reason) =>
      mutate({
        done: `Dismissed “${title}”`,
        decide: () => findings.dismiss.mutate({ ...target, reason }),
      }),
    reopen: () =>
      mutate({ done: `Reopened “${title}”`, decide: () => findings.reopen.mutate(target) }),
    makeTask: () =>
      mutate({
        done: `Made a task of “${title}”`,
        decide: () => findings.reopen.mutate({ ...target, asTask: true }),
      }),
    setPriority: (priority) =>
      mutate({
        done: `“${title}” is now ${priority}`,
        decide: () => findings.setPriority.mutate({ ...target, priority }),
      }),
  };
}
