'use client';

import { useQueryClient } from '@tanstack/react-query';
import { useTRPCClient } from '@/components/api/trpc';
import { toast } from '@/components/ui/toast';
import { messageOf } from '@/server/domain/errors';

interface Undo {
  undo: (decisions: number[]) => Promise<void>;
  /** Says what was decided, in a toast that can take it back. Each branch has its own list. */
  announce: (done: string, ...byBranch: number[][]) => void;
}

/** Not a mutation of the component: that may be gone by the time its toast is used. */
export function useUndo(): Undo {
  const api = useTRPCClient();
  const queryClient = useQueryClient();

  async function takeBack(decisions: number[]): Promise<void> {
    try {
      await api.findings.undo.mutate({ decisions });
      toast.close(keyOf(decisions));
    } catch (error) {
      toast.error(messageOf(error));
    }
  }

  async function undoEach(byBranch: number[][]): Promise<void> {
    for (const decisions of byBranch) await takeBack(decisions);
    await queryClient.invalidateQueries();
  }

  return {
    undo: (decisions) => undoEach([decisions]),
    announce(done, ...byBranch) {
      const all = byBranch.flat();
      const undo = (): void => void undoEach(byBranch);
      toast.success(done, all.length > 0 ? { key: keyOf(all), undo } : {});
    },
  };
}

function keyOf(decisions: number[]): string {
  return `decisions ${decisions.join()}`;
}
