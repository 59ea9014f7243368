'use client';

import { useState, type ReactElement, type ReactNode } from 'react';
import { ChangeDialog } from '@/components/api/change-dialog';
import { useTRPCClient } from '@/components/api/trpc';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import type { Role } from '@/server/domain/access/role';
import { NewPasswordField, ROLE_HINTS, RoleSelect } from './fields';
import { useSignedIn } from './use-access';

interface UserDialogProps {
  email: string;
  onClose: () => void;
}

export function AddUserDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { users } = useTRPCClient();
  const [email, setEmail] = useState('');
  const [role, setRole] = useState<Role>('viewer');
  const [password, setPassword] = useState('');
  return (
    <ChangeDialog
      title="Add an account"
      description="Fixpoint sends no email. Pass the password on yourself; its owner can change it."
      confirmLabel="Add account"
      change={() => users.add.mutate({ email, role, password })}
      done={`Added ${email}`}
      onClose={onClose}
    >
      <Field label="Email">
        <Input
          required
          type="email"
          autoComplete="off"
          value={email}
          onChange={(event) => setEmail(event.target.value)}
        />
      </Field>
      <Field label="Role" hint={ROLE_HINTS[role]}>
        <RoleSelect value={role} onChange={setRole} />
      </Field>
      <NewPasswordField label="Password" value={password} onChange={setPassword} />
    </ChangeDialog>
  );
}

function OwnAccountNotice({ email, children }: { email: string; children: string }): ReactNode {
  return (
    useSignedIn()?.actor === email && (
      <Notice tone="warning" title="This is your own account">
        {children}
      </Notice>
    )
  );
}

/** The role can still be changed here, since a keyboard reaches one only by way of the others. */
export function ChangeRoleDialog(props: UserDialogProps & { from: Role; to: Role }): ReactElement {
  const { email, from, to, onClose } = props;
  const { users } = useTRPCClient();
  const [role, setRole] = useState(to);
  return (
    <ChangeDialog
      title={`Change the role of ${email}?`}
      description={`It is ${from} now. The change takes effect at once, and no token can do more than its owner.`}
      confirmLabel={`Make ${role}`}
      change={() => users.setRole.mutate({ email, role })}
      done={`${email} is now ${role}`}
      onClose={onClose}
    >
      <Field label="New role" hint={ROLE_HINTS[role]}>
        <RoleSelect value={role} onChange={setRole} />
      </Field>
      {role !== 'admin' && (
        <OwnAccountNotice email={email}>
          You will lose this page, and only another admin can give you the role back.
        </OwnAccountNotice>
      )}
    </ChangeDialog>
  );
}

export function ResetPasswordDialog({ email, onClose }: UserDialogProps): ReactElement {
  const { users } = useTRPCClient();
  const [password, setPassword] = useState('');
  return (
    <ChangeDialog
      title={`Reset the password of ${email}`}
      description="The account is signed out everywhere, and a lock-out after wrong passwords ends. Its tokens keep working until they are revoked."
      confirmLabel="Reset password"
      change={() => users.setPassword.mutate({ email, password })}
      done={`Reset the password of ${email}`}
      onClose={onClose}
    >
      <NewPasswordField label="New password" value={password} onChange={setPassword} />
    </ChangeDialog>
  );
}

export function RemoveUserDialog({ email, onClose }: UserDialogProps): ReactElement {
  const { users } = useTRPCClient();
  return (
    <ChangeDialog
      title={`Remove ${email}?`}
      description="The account and its tokens lose access at once. Its past decisions keep its name."
      confirmLabel="Remove"
      variant="danger"
      change={() => users.remove.mutate({ email })}
      done={`Removed ${email}`}
      onClose={onClose}
    >
      <OwnAccountNotice email={email}>You will be signed out for good.</OwnAccountNotice>
    </ChangeDialog>
  );
}
