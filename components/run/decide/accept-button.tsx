'use client';

import { useState, type ReactElement } from 'react';
import { useTRPCClient } from '@/components/api/trpc';
import { ObjectionList } from '@/components/run/attempts/objection-list';
import type { Attempt, Run } from '@/components/run/run-detail';
import { Button } from '@/components/ui/button';
import { ReasonField } from '@/components/ui/reason-field';
import { questionsOf } from '@/server/domain/runs/proof';
import { DecisionDialog } from './decision-dialog';

export function AcceptButton({ run, attempt }: { run: Run; attempt: Attempt }): ReactElement {
  const api = useTRPCClient();
  const [asking, setAsking] = useState(false);
  const [reason, setReason] = useState('');
  return (
    <>
      <Button onClick={() => setAsking(true)}>Accept attempt {attempt.number}…</Button>
      {asking && (
        <DecisionDialog
          run={run}
          title={`Accept attempt ${attempt.number}`}
          description="You allow these changes in this patch only. It must still pass every other gate."
          confirmLabel="Accept"
          decide={(seen) => api.runs.accept.mutate({ ...seen, reason, attempt: attempt.number })}
          onClose={() => setAsking(false)}
        >
          <ObjectionList isFolded objections={questionsOf(attempt.groups)} />
          <ReasonField
            hint="It is recorded in the proof and the fix commit, with your name."
            value={reason}
            onChange={setReason}
          />
        </DecisionDialog>
      )}
    </>
  );
}
