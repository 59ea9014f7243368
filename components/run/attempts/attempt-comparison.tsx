import type { ReactElement } from 'react';
import type { Attempt } from '@/components/run/run-detail';
import { LookBadge } from '@/components/status/badges';
import { CodeSpans } from '@/components/ui/code-spans';
import { Notice } from '@/components/ui/notice';
import { Table } from '@/components/ui/table';
import { GATE_LABELS } from '@/server/domain/runs/proof';
import { AttemptPatches } from './attempt-patches';
import { AttemptBadge, GATE_LOOKS } from './looks';

function patchOf({ groups }: Attempt): string {
  return groups.map(({ patch }) => patch).join('');
}

function GateCell({ attempt, name }: { attempt: Attempt; name: string }): ReactElement {
  const gate = attempt.proof?.gates.find((candidate) => candidate.name === name);
  return (
    <td className="w-2/5 min-w-40">
      <LookBadge look={GATE_LOOKS[gate?.status ?? 'not_run']} />
      {gate?.status === 'failed' && (
        <p className="mt-1 text-xs wrap-anywhere text-muted">
          <CodeSpans>{gate.summary}</CodeSpans>
        </p>
      )}
    </td>
  );
}

export function AttemptComparison({ attempts }: { attempts: Attempt[] }): ReactElement {
  return (
    <div className="space-y-5">
      <Table label="Gates of the two attempts">
        <thead>
          <tr>
            <th>Gate</th>
            {attempts.map(({ id, number }) => (
              <th key={id}>Attempt {number}</th>
            ))}
          </tr>
        </thead>
        <tbody className="align-top">
          {Object.entries(GATE_LABELS).map(([name, label]) => (
            <tr key={name}>
              <th scope="row">{label}</th>
              {attempts.map((attempt) => (
                <GateCell key={attempt.id} attempt={attempt} name={name} />
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
      {new Set(attempts.map(patchOf)).size === 1 && <Notice>The two patches are the same.</Notice>}
      <div className="grid gap-5 lg:grid-cols-2">
        {attempts.map((attempt) => (
          <div key={attempt.id} className="min-w-0 space-y-2">
            <h3 className="flex items-center gap-2 border-b pb-2 font-semibold">
              Attempt {attempt.number} <AttemptBadge {...attempt} />
            </h3>
            {attempt.guidance && <Notice title="Guidance">{attempt.guidance}</Notice>}
            <AttemptPatches attempt={attempt} />
          </div>
        ))}
      </div>
    </div>
  );
}
