'use client';

import { useMutation } from '@tanstack/react-query';
import { useTRPCClient, type Outputs } from '@/components/api/trpc';
import { toast } from '@/components/ui/toast';
import { messageOf } from '@/server/domain/errors';
import type { Priority } from '@/server/domain/findings/priority';

type Detail = Outputs['runs']['get'];

export interface TriageSubject {
  finding: Omit<Detail['findings'][number], 'extra'>;
  task?: Pick<Detail['tasks'][number], 'id' | 'key' | 'status'> | null;
  run: Pick<Detail['run'], 'id' | 'version' | 'state' | 'supersededById'>;
}

interface Triage {
  busy: boolean;
  dismiss: (reason: string) => void;
  reopen: () => void;
  makeTask: () => void;
  setPriority: (priority: Priority) => void;
}

type Decision = (target: { runId: string; version: number; findings: string[] }) => Promise<{
  version: number;
}>;

const CLOSED_STATES = ['queued', 'reviewing', 'cancelled', 'superseded'];

export function canTriage({ finding, task, run }: TriageSubject): boolean {
  if (run.supersededById || CLOSED_STATES.includes(run.state)) return false;
  return finding.status !== 'resolved' && task?.status !== 'in_progress';
}

export function useTriage({ finding, run }: TriageSubject): Triage {
  const { findings } = useTRPCClient();
  const target = { runId: run.id, findings: [finding.id] };
  const { mutate, isPending } = useMutation({
    async mutationFn(action: { done: string; decide: Decision; undo?: Decision }) {
      const { version } = await action.decide({ ...target, version: run.version });
      const { undo } = action;
      // The card may be gone by the time of the undo, so that cannot be this hook's mutation.
      const takeBack = (): void =>
        void undo?.({ ...target, version }).catch((error) => toast.error(messageOf(error)));
      toast.success(action.done, undo && { undo: takeBack });
    },
  });
  const reopen: Decision = (to) => findings.reopen.mutate(to);
  return {
    busy: isPending,
    dismiss: (reason) =>
      mutate({
        done: `Dismissed “${finding.title}”`,
        decide: (to) => findings.dismiss.mutate({ ...to, reason }),
        undo: reopen,
      }),
    reopen: () => mutate({ done: `Reopened “${finding.title}”`, decide: reopen }),
    makeTask: () =>
      mutate({
        done: `Made a task of “${finding.title}”`,
        decide: (to) => findings.reopen.mutate({ ...to, asTask: true }),
      }),
    setPriority: (priority) =>
      mutate({
        done: `“${finding.title}” is now ${priority}`,
        decide: (to) => findings.setPriority.mutate({ ...to, priority }),
        undo: (to) => findings.setPriority.mutate({ ...to, priority: finding.priority }),
      }),
  };
}
