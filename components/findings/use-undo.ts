'use client';

import { useQueryClient } from '@tanstack/react-query';
import { useTRPCClient } from '@/components/api/trpc';
import { toast } from '@/components/ui/toast';
import { messageOf } from '@/server/domain/errors';

interface Undo {
  undo: (decisions: number[]) => Promise<void>;
  /** Says what was decided, in a toast that can take it back. */
  announce: (done: string, decisions: number[]) => void;
}

/** Not a mutation of the component: that may be gone by the time its toast is used. */
export function useUndo(): Undo {
  const api = useTRPCClient();
  const queryClient = useQueryClient();

  async function undo(decisions: number[]): Promise<void> {
    try {
      await api.findings.undo.mutate({ decisions });
      toast.close(keyOf(decisions));
    } catch (error) {
      toast.error(messageOf(error));
    }
    await queryClient.invalidateQueries();
  }

  return {
    undo,
    announce: (done, decisions) =>
      toast.success(
        done,
        decisions.length > 0 ? { key: keyOf(decisions), undo: () => void undo(decisions) } : {},
      ),
  };
}

function keyOf(decisions: number[]): string {
  return `decisions ${decisions.join()}`;
}
