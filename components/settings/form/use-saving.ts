'use client';

import { useMutation, useQueryClient } from '@tanstack/react-query';
import { INLINE_ERROR, useTRPC } from '@/components/api/trpc';
import { editOf, type Settings } from '@/components/settings/draft';
import type { Draft } from '@/components/settings/use-draft';
import { toast } from '@/components/ui/toast';

export interface Saving {
  save: () => void;
  /** Saves over what someone else has saved since the draft began. */
  overwrite: () => void;
  discard: () => void;
  isPending: boolean;
  isConflict: boolean;
  problem: string | null;
}

function focusField(key: string): void {
  document
    .getElementById(key)
    ?.querySelector<HTMLElement>('input:not([type=range]), textarea')
    ?.focus();
}

export function useSaving(repositoryId: string | null, settings: Settings, draft: Draft): Saving {
  const trpc = useTRPC();
  const queries = useQueryClient();
  const { entries } = draft;
  const mutation = useMutation(
    trpc.settings.edit.mutationOptions({
      ...INLINE_ERROR,
      onMutate: () => entries,
      // The draft is kept until the saved values are here, so that nothing flickers back.
      async onSuccess(_result, _edit, sent) {
        const queryKey = trpc.settings.get.queryKey({ repositoryId });
        await queries.invalidateQueries({ queryKey });
        draft.forget(sent, queries.getQueryData(queryKey)?.version ?? settings.version);
        toast.success('Settings saved');
      },
    }),
  );

  // A refusal is about the draft as it was sent.
  const error = mutation.context === entries ? mutation.error : null;

  function saveOver(version: number): void {
    const invalid = draft.changed.find((state) => state.error);
    if (invalid) focusField(invalid.field.key);
    else if (draft.changed.length > 0 && !mutation.isPending) {
      mutation.mutate({ repositoryId, version, ...editOf(draft.states) });
    }
  }

  return {
    save: () => saveOver(draft.version),
    overwrite: () => saveOver(settings.version),
    discard: () => draft.forget(entries, settings.version),
    isPending: mutation.isPending,
    isConflict: error?.data?.code === 'CONFLICT',
    problem: error?.message ?? null,
  };
}
