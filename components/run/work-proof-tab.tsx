import type { ReactElement } from 'react';
import { ProofView } from './attempts/proof-view';
import type { RunDetail } from './run-detail';

export function WorkProofTab({ run: { workResult } }: RunDetail): ReactElement | null {
  if (!workResult) return null;
  const { gates, fixProof } = workResult;
  const level = gates.some(({ status }) => status === 'failed') ? 'rejected' : 'checked';
  return (
    <div className="grid items-start gap-5 lg:auto-cols-fr lg:grid-flow-col">
      <section aria-label="The agent's work" className="min-w-0 space-y-2">
        <h3 className="font-medium">The agent’s work</h3>
        <ProofView proof={{ level, gates, verdicts: [] }} />
      </section>
      {fixProof && (
        <section aria-label="Its fix" className="min-w-0 space-y-2">
          <h3 className="font-medium">Its fix of earlier tasks: {fixProof.level}</h3>
          <ProofView proof={fixProof} />
        </section>
      )}
    </div>
  );
}
