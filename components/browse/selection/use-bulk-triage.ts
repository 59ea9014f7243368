'use client';

import { useMutation } from '@tanstack/react-query';
import { useTRPCClient } from '@/components/api/trpc';
import { useUndo } from '@/components/findings/use-undo';
import { toast } from '@/components/ui/toast';
import { groupsOf } from '@/server/domain/collections';
import { messageOf } from '@/server/domain/errors';
import { count } from '@/server/domain/words';
import type { ListedFinding } from './use-selection';

interface BulkTriage {
  busy: boolean;
  dismiss: (findings: ListedFinding[], reason: string) => void;
  makeTasks: (findings: ListedFinding[]) => void;
}

interface Action {
  findings: ListedFinding[];
  done: (amount: number) => string;
  decide: (target: { runId: string; findings: string[] }) => Promise<{ decisions: number[] }>;
}

/** Decisions are made a branch at a time. `onDone` gets the findings of those that refused. */
export function useBulkTriage(onDone: (refused: ListedFinding[]) => void): BulkTriage {
  const api = useTRPCClient();
  const { announce } = useUndo();

  async function decideAll({ findings, done, decide }: Action): Promise<ListedFinding[]> {
    const made: number[][] = [];
    const refused: ListedFinding[] = [];
    for (const ofBranch of groupsOf(findings, ({ topicId }) => topicId)) {
      const [{ runId, branch }] = ofBranch;
      try {
        made.push((await decide({ runId, findings: ofBranch.map(({ id }) => id) })).decisions);
      } catch (error) {
        refused.push(...ofBranch);
        toast.error(`On ${branch}: ${messageOf(error)}`);
      }
    }
    if (made.length > 0) announce(done(findings.length - refused.length), ...made);
    return refused;
  }

  const { mutate, isPending } = useMutation({ mutationFn: decideAll });
  // Given here, it is not called once the person has left the list.
  const run = (action: Action): void => mutate(action, { onSuccess: (refused) => onDone(refused) });
  return {
    busy: isPending,
    dismiss: (findings, reason) =>
      run({
        findings,
        done: (amount) => `Dismissed ${count(amount, 'finding')}`,
        decide: (target) => api.findings.dismiss.mutate({ ...target, reason }),
      }),
    makeTasks: (findings) =>
      run({
        findings,
        done: (amount) => `Made ${count(amount, 'task')}`,
        decide: (target) => api.findings.reopen.mutate({ ...target, asTask: true }),
      }),
  };
}
