'use client';

import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { INLINE_ERROR, useTRPC } from '@/components/api/trpc';
import { Checkbox } from '@/components/ui/checkbox';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { toast } from '@/components/ui/toast';
import { RemovalSummary } from './removal-summary';
import type { RepositoryDialogProps } from './repository';

interface MoveDialogProps extends RepositoryDialogProps {
  /** Where it seems to be now. */
  suggested?: string;
  onMoved?: () => void;
}

export function MoveDialog(props: MoveDialogProps): ReactElement {
  const { repository, suggested, onMoved, onClose } = props;
  const { id: repositoryId, name, cloneUrl, path } = repository;
  const [source, setSource] = useState(suggested ?? cloneUrl ?? path);
  const move = useMutation(
    useTRPC().repositories.move.mutationOptions({
      ...INLINE_ERROR,
      onSuccess({ outcome }) {
        if (outcome === 'taken') return;
        toast.success(`Relinked ${name}`);
        onClose();
        onMoved?.();
      },
    }),
  );
  const taken = move.data?.outcome === 'taken' ? move.data : null;
  return (
    <ConfirmDialog
      title={`Where is ${name} now?`}
      description="Its runs, fixes, settings and decisions follow it there. No file is moved."
      confirmLabel={taken ? 'Replace and relink' : 'Relink'}
      variant={taken ? 'danger' : 'primary'}
      busy={move.isPending}
      error={move.error?.message}
      onConfirm={() => move.mutate({ repositoryId, source, replaces: taken?.twin.id })}
      onClose={onClose}
    >
      <Field
        label={cloneUrl ? 'Clone URL' : 'Path'}
        hint={cloneUrl ? undefined : 'A folder on the machine that runs Fixpoint.'}
      >
        <Input
          required
          spellCheck={false}
          autoCapitalize="off"
          value={source}
          onChange={({ target }) => {
            move.reset();
            setSource(target.value);
          }}
        />
      </Field>
      {taken && (
        <div role="alert" className="space-y-3">
          <p className="font-medium wrap-anywhere">
            That is a second repository here, called {taken.twin.name}. Replacing it deletes:
          </p>
          <RemovalSummary {...taken.removal} />
          <Checkbox required label="Delete the second repository’s records" />
        </div>
      )}
    </ConfirmDialog>
  );
}
