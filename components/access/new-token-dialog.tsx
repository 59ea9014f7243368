'use client';

import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { INLINE_ERROR, useTRPC } from '@/components/api/trpc';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { CopyButton } from '@/components/ui/copy-button';
import { Dialog } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import type { Role } from '@/server/domain/access/role';
import { ROLE_HINTS, RoleSelect } from './fields';

function TokenShownOnce(props: { token: string; onClose: () => void }): ReactElement {
  return (
    <Dialog
      title="Copy your token now"
      description="Only its hash is stored, so it cannot be shown again. The command line reads these variables."
      onClose={props.onClose}
    >
      <pre className="rounded-md border bg-subtle px-3 py-2 font-mono text-xs/5 break-all whitespace-pre-wrap">
        {`export FIXPOINT_URL=${window.location.origin}\nexport FIXPOINT_TOKEN=${props.token}`}
      </pre>
      <CopyButton variant="primary" text={props.token}>
        Copy token
      </CopyButton>
    </Dialog>
  );
}

export function NewTokenDialog(props: { ownRole: Role; onClose: () => void }): ReactElement {
  const { ownRole, onClose } = props;
  const [name, setName] = useState('');
  const [role, setRole] = useState<Role>(ownRole === 'admin' ? 'approver' : ownRole);
  const create = useMutation(useTRPC().account.createToken.mutationOptions(INLINE_ERROR));
  if (create.data) return <TokenShownOnce token={create.data} onClose={onClose} />;
  return (
    <ConfirmDialog
      title="New token"
      confirmLabel="Make token"
      busy={create.isPending}
      error={create.error?.message}
      onConfirm={() => create.mutate({ name, role })}
      onClose={onClose}
    >
      <Field label="Name" hint="Logs show it beside your email, for all that the token does.">
        <Input
          required
          placeholder="ci"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
      <Field label="Role" hint={ROLE_HINTS[role]}>
        <RoleSelect value={role} highest={ownRole} onChange={setRole} />
      </Field>
    </ConfirmDialog>
  );
}
