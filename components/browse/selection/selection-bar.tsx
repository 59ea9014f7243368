'use client';

import { CircleSlash, ListPlus, X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { useHotkey } from '@/components/ui/hotkeys';
import { ReasonField } from '@/components/ui/reason-field';
import { count } from '@/server/domain/words';
import { useBulkTriage } from './use-bulk-triage';
import type { Selection } from './use-selection';

export function SelectionBar({ offered, chosen, choose }: Selection): ReactElement | null {
  const [dismissing, setDismissing] = useState(false);
  const [reason, setReason] = useState('');
  const triage = useBulkTriage((refused) => {
    choose(refused);
    if (refused.length === 0) setReason('');
  });
  const withoutTask = chosen.filter(({ task }) => task?.status !== 'pending');
  const makeTasks = (): void => triage.makeTasks(withoutTask);
  const when = (findings: unknown[]): { enabled: boolean; group: string } => ({
    enabled: findings.length > 0 && !triage.busy,
    group: 'Selected findings',
  });
  useHotkey('d', 'Dismiss', () => setDismissing(true), when(chosen));
  useHotkey('t', 'Make tasks', makeTasks, when(withoutTask));
  useHotkey('Escape', 'Clear the selection', () => choose([]), when(chosen));
  if (chosen.length === 0) return null;

  return (
    <section
      aria-label="Selected findings"
      data-bottom-bar
      className="sticky bottom-3 z-20 mt-4 flex animate-appear flex-wrap items-center gap-2 rounded-lg border border-line-strong bg-surface p-2 shadow-popover"
    >
      <div className="flex items-center gap-2">
        <Button
          variant="ghost"
          size="sm"
          icon={X}
          aria-label="Clear the selection"
          onClick={() => choose([])}
        />
        <output className="font-medium">{chosen.length} selected</output>
        {chosen.length < offered.length && (
          <Button variant="ghost" onClick={() => choose(offered)}>
            Select all {offered.length} open on this page
          </Button>
        )}
      </div>
      <div className="ml-auto flex gap-2">
        {withoutTask.length > 0 && (
          <Button icon={ListPlus} busy={triage.busy} onClick={makeTasks}>
            Make {count(withoutTask.length, 'task')}
          </Button>
        )}
        <Button icon={CircleSlash} busy={triage.busy} onClick={() => setDismissing(true)}>
          Dismiss…
        </Button>
      </div>
      <ConfirmDialog
        open={dismissing}
        title={`Dismiss ${count(chosen.length, 'finding')}`}
        confirmLabel="Dismiss"
        onClose={() => setDismissing(false)}
        onConfirm={() => {
          setDismissing(false);
          triage.dismiss(chosen, reason);
        }}
      >
        <ReasonField
          hint="Each stays dismissed in later reviews, and models are told why."
          value={reason}
          onChange={setReason}
        />
      </ConfirmDialog>
    </section>
  );
}
