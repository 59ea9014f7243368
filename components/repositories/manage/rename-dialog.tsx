'use client';

import { useState, type ReactElement } from 'react';
import { ChangeDialog } from '@/components/api/change-dialog';
import { useTRPCClient } from '@/components/api/trpc';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import type { RepositoryDialogProps } from './repository';

export function RenameDialog({ repository, onClose }: RepositoryDialogProps): ReactElement {
  const { repositories } = useTRPCClient();
  const [name, setName] = useState(repository.name);
  return (
    <ChangeDialog
      title={`Rename ${repository.name}`}
      description="This is what Fixpoint calls it. No folder is renamed."
      confirmLabel="Rename"
      change={() => repositories.rename.mutate({ repositoryId: repository.id, name })}
      onClose={onClose}
    >
      <Field label="Name">
        <Input
          required
          autoComplete="off"
          spellCheck={false}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
      </Field>
    </ChangeDialog>
  );
}
