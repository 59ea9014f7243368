'use client';

import { useMutation } from '@tanstack/react-query';
import { CircleUser, KeyRound, LogOut, Users } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Menu, MenuItem } from '@/components/ui/menu';
import { SIGN_IN_PAGE } from '@/server/domain/access/sign-in-page';
import { Permitted } from './permitted';
import { postAuth } from './post-auth';
import { useSignedIn } from './use-access';

export function AccountMenu(): ReactNode {
  const me = useSignedIn();
  const router = useRouter();
  const signOut = useMutation({
    mutationFn: () => postAuth('sign-out'),
    // A whole new page, so that nothing fetched for this person stays in memory.
    onSuccess: () => window.location.assign(SIGN_IN_PAGE),
  });
  if (!me) return null;
  return (
    <Menu
      trigger={
        <Button variant="ghost" size="sm" icon={CircleUser} className="ml-auto min-w-0 shrink!">
          <span className="sr-only">Account: </span>
          <span className="truncate">{me.actor.split('@')[0]}</span>
        </Button>
      }
    >
      <MenuItem icon={KeyRound} onSelect={() => router.push('/account')}>
        Password and tokens
      </MenuItem>
      <Permitted to="users.list">
        <MenuItem icon={Users} onSelect={() => router.push('/accounts')}>
          Accounts
        </MenuItem>
      </Permitted>
      <MenuItem icon={LogOut} onSelect={() => signOut.mutate()}>
        Sign out
      </MenuItem>
    </Menu>
  );
}
