import type { ReactElement, ReactNode } from 'react';
import { Permitted } from '@/components/access/permitted';
import { RunStateIcon } from '@/components/status/badges';
import { Card } from '@/components/ui/section';
import type { RunState } from '@/server/domain/runs/state-machine';

interface PanelProps {
  state: RunState;
  title: string;
  badge?: ReactNode;
  /** What the main action will do, beside the buttons. */
  note?: ReactNode;
  actions: ReactNode;
  children?: ReactNode;
}

/** The frame of whatever a run asks a person to decide. */
export function Panel({ state, title, badge, note, actions, children }: PanelProps): ReactElement {
  return (
    <section aria-label={title} className="min-w-0">
      <Card className="@container flex h-full flex-col border-line-strong">
        <div className="flex-1 space-y-3 p-4">
          <div className="flex flex-wrap items-center gap-2">
            <RunStateIcon state={state} />
            <h2 className="text-base font-semibold">{title}</h2>
            {badge}
          </div>
          {children}
        </div>
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2 rounded-b-lg border-t bg-subtle px-4 py-2.5">
          <div className="flex flex-wrap gap-2">
            <Permitted to="runs.approve" what="Deciding">
              {actions}
            </Permitted>
          </div>
          {note && (
            <p className="min-w-0 flex-1 basis-64 text-xs wrap-anywhere text-muted">{note}</p>
          )}
        </div>
      </Card>
    </section>
  );
}
