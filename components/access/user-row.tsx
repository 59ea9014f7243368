'use client';

import { Ellipsis, KeyRound, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Outputs } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Menu, MenuItem } from '@/components/ui/menu';
import { RelativeTime } from '@/components/ui/relative-time';
import type { Role } from '@/server/domain/access/role';
import { RoleSelect } from './fields';
import { ChangeRoleDialog, RemoveUserDialog, ResetPasswordDialog } from './user-dialogs';

interface UserRowProps {
  user: Outputs['users']['list'][number];
  isLastAdmin: boolean;
}

export function UserRow({ user, isLastAdmin }: UserRowProps): ReactElement {
  const { email } = user;
  const [dialog, setDialog] = useState<'password' | 'remove' | null>(null);
  const close = (): void => setDialog(null);
  const [askedRole, setAskedRole] = useState<Role | null>(null);
  return (
    <li className="flex flex-wrap items-center gap-2 px-4 py-2.5">
      <div className="min-w-0 flex-1 basis-40">
        <p className="font-medium wrap-anywhere">{email}</p>
        <p className="text-xs text-muted">
          Added <RelativeTime at={user.createdAt} />
          {isLastAdmin && ' · The last admin must stay one'}
        </p>
      </div>
      <RoleSelect
        aria-label={`Role of ${email}`}
        className="w-28"
        disabled={isLastAdmin}
        value={user.role}
        onChange={setAskedRole}
      />
      <Menu
        trigger={
          <Button variant="ghost" size="sm" icon={Ellipsis} aria-label={`More for ${email}`} />
        }
      >
        <MenuItem icon={KeyRound} onSelect={() => setDialog('password')}>
          Reset password…
        </MenuItem>
        {!isLastAdmin && (
          <MenuItem icon={Trash2} onSelect={() => setDialog('remove')}>
            Remove…
          </MenuItem>
        )}
      </Menu>
      {askedRole && (
        <ChangeRoleDialog
          email={email}
          from={user.role}
          to={askedRole}
          onClose={() => setAskedRole(null)}
        />
      )}
      {dialog === 'password' && <ResetPasswordDialog email={email} onClose={close} />}
      {dialog === 'remove' && <RemoveUserDialog email={email} onClose={close} />}
    </li>
  );
}
