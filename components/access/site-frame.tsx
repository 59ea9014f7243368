'use client';

import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { AppShell } from '@/components/shell/app-shell';
import { SIGN_IN_PAGE } from '@/server/domain/access/sign-in-page';

/** The shell asks for data, which someone who has yet to sign in would be refused. */
export function SiteFrame({ children }: { children: ReactNode }): ReactNode {
  return usePathname() === SIGN_IN_PAGE ? children : <AppShell>{children}</AppShell>;
}
