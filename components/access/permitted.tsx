'use client';

import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ProcedurePath } from '@/server/domain/access/permissions';
import { useDenial } from './use-access';

interface PermittedProps {
  to: ProcedurePath;
  /** Names what is withheld, such as "Adding a repository". Without it, nothing takes its place. */
  what?: string;
  children: ReactNode;
}

/** Shows its children, and so binds their keys, only for a role that may call the procedure. */
export function Permitted({ to, what, children }: PermittedProps): ReactNode {
  const denial = useDenial(to);
  if (!denial) return children;
  if (!what) return null;
  return (
    <p className="flex min-h-8 items-center gap-2 text-muted">
      <Lock /> {denial.replace(/^This/, what)}
    </p>
  );
}
