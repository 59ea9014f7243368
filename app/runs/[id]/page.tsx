'use client';

import { useParams } from 'next/navigation';
import type { ReactElement } from 'react';
import { RunView } from '@/components/run/run-view';
import { useRun } from '@/components/run/use-run';
import { QueryState } from '@/components/ui/query-state';

export default function RunPage(): ReactElement {
  const { id } = useParams<{ id: string }>();
  return (
    <QueryState query={useRun(id)} pageTitle="Run">
      {(detail) => <RunView key={id} {...detail} />}
    </QueryState>
  );
}
