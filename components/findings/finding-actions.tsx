'use client';

import { ChevronDown, CircleSlash, ListPlus, RotateCcw } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { PriorityBadge } from '@/components/status/badges';
import { humanise } from '@/components/status/format';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { useHotkey } from '@/components/ui/hotkeys';
import { Menu, MenuItem } from '@/components/ui/menu';
import { ReasonField } from '@/components/ui/reason-field';
import { PRIORITIES, SEVERITY_OF } from '@/server/domain/findings/priority';
import type { Finding } from './finding';
import { useTriage } from './triage';

export const FINDING_KEYS = 'Focused finding';

/** Its keys work while `focused`. */
export function FindingActions(props: { finding: Finding; focused: boolean }): ReactElement {
  const { finding, focused } = props;
  const { offers } = finding;
  const triage = useTriage(finding);
  const [dismissing, setDismissing] = useState(false);
  const [reason, setReason] = useState('');
  const when = (possible: boolean): { enabled: boolean; group: string } => ({
    enabled: focused && possible && !triage.busy,
    group: FINDING_KEYS,
  });
  useHotkey('d', 'Dismiss', () => setDismissing(true), when(offers.dismiss));
  useHotkey('t', 'Make a task', triage.makeTask, when(offers.makeTask));
  useHotkey('o', 'Reopen', triage.reopen, when(offers.reopen));

  const look = { variant: 'ghost', size: 'sm' } as const;
  return (
    <div className="flex flex-wrap items-center">
      {offers.reopen && (
        <Button {...look} icon={RotateCcw} busy={triage.busy} onClick={triage.reopen}>
          Reopen
        </Button>
      )}
      {offers.makeTask && (
        <Button {...look} icon={ListPlus} busy={triage.busy} onClick={triage.makeTask}>
          Make a task
        </Button>
      )}
      {offers.setPriority && (
        <Menu
          trigger={
            <Button {...look}>
              Priority <ChevronDown />
            </Button>
          }
        >
          {PRIORITIES.map((priority) => (
            <MenuItem
              key={priority}
              selected={priority === finding.priority}
              onSelect={() => priority !== finding.priority && triage.setPriority(priority)}
            >
              <PriorityBadge priority={priority} /> {humanise(SEVERITY_OF[priority])}
            </MenuItem>
          ))}
        </Menu>
      )}
      {offers.dismiss && (
        <Button {...look} icon={CircleSlash} onClick={() => setDismissing(true)}>
          Dismiss
        </Button>
      )}
      <ConfirmDialog
        open={dismissing}
        title="Dismiss this finding"
        description={finding.title}
        confirmLabel="Dismiss"
        onClose={() => setDismissing(false)}
        onConfirm={() => {
          setDismissing(false);
          triage.dismiss(reason);
        }}
      >
        <ReasonField
          hint="It stays dismissed in later reviews, and models are told why."
          value={reason}
          onChange={setReason}
        />
      </ConfirmDialog>
    </div>
  );
}
