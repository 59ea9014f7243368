'use client';

import { useState, type ReactElement } from 'react';
import { Permitted } from '@/components/access/permitted';
import { ChangeDialog } from '@/components/api/change-dialog';
import { useTRPCClient, type Outputs } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Disclosure } from '@/components/ui/disclosure';
import { RelativeTime } from '@/components/ui/relative-time';
import { flattenLayer } from '@/server/domain/settings/config-layers';
import { ExactValues } from './exact-values';

interface StandingTrustProps {
  repositoryId: string;
  trust: NonNullable<Outputs['repositories']['get']['trust']>;
}

export function StandingTrust({ repositoryId, trust }: StandingTrustProps): ReactElement {
  const { repositories } = useTRPCClient();
  const [asking, setAsking] = useState(false);
  return (
    <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-2">
      <Disclosure
        className="min-w-0 flex-1 basis-64"
        summary={
          <>
            {trust.actor} trusted the commands in {!trust.isCurrent && 'a version of '}the
            repository’s file <RelativeTime at={trust.at} />
          </>
        }
      >
        <ExactValues values={flattenLayer(trust.values)} />
      </Disclosure>
      <Permitted to="repositories.withdrawTrust">
        <Button size="sm" onClick={() => setAsking(true)}>
          Withdraw trust…
        </Button>
      </Permitted>
      {asking && (
        <ChangeDialog
          title="Withdraw trust?"
          description="The commands and endpoints in every version of the file are ignored until someone trusts them again. A review or an approved fix that is under way keeps them, unless you cancel it."
          confirmLabel="Withdraw trust"
          variant="danger"
          change={() => repositories.withdrawTrust.mutate({ repositoryId })}
          done="Withdrew trust"
          onClose={() => setAsking(false)}
        />
      )}
    </div>
  );
}
