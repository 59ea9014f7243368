'use client';

import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { useTRPC, useTRPCClient } from '@/components/api/trpc';
import { openTasks, type RunDetail } from '@/components/run/run-detail';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { useHotkey } from '@/components/ui/hotkeys';
import { Input } from '@/components/ui/input';
import { KeyHint } from '@/components/ui/kbd';
import { useKeptState } from '@/components/ui/use-kept-state';
import { allowedKinds } from '@/server/domain/runs/objections';
import { AllowField } from './allow-field';
import { DecisionDialog } from './decision-dialog';
import { fixerName, PlanWarnings } from './fix-plan';
import { GuidanceField } from './guidance-field';

export function MoreAttemptsButton(detail: RunDetail): ReactElement {
  const { run } = detail;
  const api = useTRPCClient();
  const plan = useQuery(useTRPC().runs.plan.queryOptions({ runId: run.id })).data;
  const [asking, setAsking] = useState(false);
  const [guidance, setGuidance] = useKeptState(`retry ${run.id} guidance`, run.guidance ?? '');
  const [allow, setAllow] = useKeptState(`retry ${run.id} allow`, allowedKinds(run.allowances));
  const [attempts, setAttempts] = useState(String(run.settings.max_fix_iterations));
  const unfixed = openTasks(detail).filter(
    (task) => task.status === 'in_progress' && !task.fixCommit,
  );
  useHotkey('r', 'Grant more attempts', () => setAsking(true));
  return (
    <>
      <Button variant="primary" onClick={() => setAsking(true)}>
        More attempts…
        <KeyHint>r</KeyHint>
      </Button>
      {asking && (
        <DecisionDialog
          run={run}
          title="Grant more attempts"
          description={`The fixer gets its last patch and why that failed.${plan ? ` Fixer: ${fixerName(plan)}.` : ''}`}
          confirmLabel="Try again"
          decide={async (seen) => {
            await api.runs.retry.mutate({ ...seen, guidance, allow, attempts: Number(attempts) });
            setGuidance(null);
            setAllow(null);
          }}
          onClose={() => setAsking(false)}
        >
          <GuidanceField value={guidance} onChange={setGuidance} plan={plan} />
          <AllowField value={allow} onChange={setAllow} />
          <Field label="Attempts" className="w-24">
            <Input
              required
              type="number"
              min={1}
              max={20}
              value={attempts}
              onChange={(event) => setAttempts(event.target.value)}
            />
          </Field>
          {plan && <PlanWarnings plan={plan} run={run} tasks={unfixed.map(({ key }) => key)} />}
        </DecisionDialog>
      )}
    </>
  );
}
