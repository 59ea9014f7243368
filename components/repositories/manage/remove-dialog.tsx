'use client';

import { useQuery } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import type { ReactElement } from 'react';
import { ChangeDialog } from '@/components/api/change-dialog';
import { useTRPC, useTRPCClient } from '@/components/api/trpc';
import { Dialog } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { QueryState } from '@/components/ui/query-state';
import { escapeRegExp } from '@/server/domain/words';
import { RemovalSummary } from './removal-summary';
import type { RepositoryDialogProps } from './repository';

export function RemoveDialog({ repository, onClose }: RepositoryDialogProps): ReactElement {
  const { id: repositoryId, name } = repository;
  const router = useRouter();
  const { repositories } = useTRPCClient();
  const removal = useQuery(
    useTRPC().repositories.removal.queryOptions({ repositoryId }, { gcTime: 0 }),
  );
  const title = `Remove ${name}?`;
  if (!removal.data) {
    return (
      <Dialog title={title} onClose={onClose}>
        <QueryState query={removal}>{() => null}</QueryState>
      </Dialog>
    );
  }
  return (
    <ChangeDialog
      title={title}
      description="This cannot be undone. It deletes:"
      confirmLabel="Remove repository"
      variant="danger"
      change={async () => {
        await repositories.remove.mutate({ repositoryId });
        router.replace('/repositories');
      }}
      done={`Removed ${name}`}
      onClose={onClose}
    >
      <RemovalSummary {...removal.data} />
      <Field label={`Type ${name} to confirm`}>
        <Input
          required
          pattern={escapeRegExp(name)}
          title={name}
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
        />
      </Field>
    </ChangeDialog>
  );
}
