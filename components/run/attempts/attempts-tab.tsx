'use client';

import { Download, Wrench } from 'lucide-react';
import type { ReactElement } from 'react';
import { downloadUrl } from '@/components/api/download-url';
import type { Attempt, RunDetail } from '@/components/run/run-detail';
import { Button, LinkButton } from '@/components/ui/button';
import { Select } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { EmptyState } from '@/components/ui/states';
import { useUrlState } from '@/components/ui/url-state';
import { AttemptComparison } from './attempt-comparison';
import { AttemptPatches } from './attempt-patches';
import { AttemptBadge } from './looks';
import { ProofView } from './proof-view';

function PatchBesideProof({ attempt }: { attempt: Attempt }): ReactElement {
  return (
    <div className="grid items-start gap-5 lg:grid-cols-[minmax(0,1fr)_22rem]">
      <div className="min-w-0 space-y-4">
        {attempt.guidance && <Notice title="Guidance">{attempt.guidance}</Notice>}
        <AttemptPatches attempt={attempt} />
      </div>
      <div className="min-w-0 space-y-2">
        <h3 className="font-medium">Proof</h3>
        {attempt.proof ? (
          <ProofView key={attempt.id} proof={attempt.proof} />
        ) : (
          <Notice>No gate has judged this patch so far.</Notice>
        )}
      </div>
    </div>
  );
}

/** While a fix is in question its last attempt matters most, and afterwards the accepted one. */
const UNSETTLED = ['fixing', 'verifying', 'escalated', 'failed'];

export function AttemptsTab({ run, attempts, acceptedAttempt }: RunDetail): ReactElement {
  const [chosen, choose] = useUrlState('attempt', '');
  const [compared, compare] = useUrlState('compare', '');
  const wanted = chosen || (UNSETTLED.includes(run.state) ? '' : String(acceptedAttempt));
  const attempt = attempts.find(({ number }) => String(number) === wanted) ?? attempts.at(-1);
  if (!attempt) {
    return (
      <EmptyState icon={Wrench} title="No fix has been attempted">
        Once tasks are approved, each patch appears here beside its proof.
      </EmptyState>
    );
  }
  const others = attempts.filter((other) => other !== attempt);
  const other = others.find(({ number }) => String(number) === compared);
  return (
    <div className="space-y-4">
      <div className="flex flex-wrap items-center gap-2">
        {attempts.map(({ id, number, outcome, groups }) => (
          <Button
            key={id}
            variant={id === attempt.id ? 'secondary' : 'ghost'}
            aria-pressed={id === attempt.id}
            className="pr-1.5"
            onClick={() => choose(String(number))}
          >
            Attempt {number} <AttemptBadge outcome={outcome} groups={groups} />
          </Button>
        ))}
        <span className="flex-1" />
        {others.length > 0 && (
          <Select
            aria-label="Compare with"
            value={other?.number ?? ''}
            onChange={(event) => compare(event.target.value)}
          >
            <option value="">{other ? 'Stop comparing' : 'Compare with…'}</option>
            {others.map(({ id, number }) => (
              <option key={id} value={number}>{`Compare with attempt ${number}`}</option>
            ))}
          </Select>
        )}
        {attempt.groups.some(({ patch }) => patch) && (
          <LinkButton
            download
            variant="ghost"
            icon={Download}
            href={downloadUrl(run.id, `attempt-${attempt.number}.patch`)}
          >
            attempt-{attempt.number}.patch
          </LinkButton>
        )}
      </div>
      {other ? (
        <AttemptComparison attempts={attempts.filter((one) => one === attempt || one === other)} />
      ) : (
        <PatchBesideProof attempt={attempt} />
      )}
    </div>
  );
}
