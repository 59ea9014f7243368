'use client';

import { useParams } from 'next/navigation';
import type { ReactElement } from 'react';
import { BranchView } from '@/components/branch/branch-view';
import { useBranch } from '@/components/branch/use-branch';
import { QueryState } from '@/components/ui/query-state';

export default function BranchPage(): ReactElement {
  const { id } = useParams<{ id: string }>();
  return (
    <QueryState query={useBranch(id)} pageTitle="Branch">
      {(branch) => <BranchView key={id} {...branch} />}
    </QueryState>
  );
}
