import type { ReactElement } from 'react';
import type { Finding } from '@/components/run/run-detail';
import { PriorityBadge } from '@/components/status/badges';
import { CodeSpans } from '@/components/ui/code-spans';
import { locationOf } from '@/server/domain/findings/finding';

/** A finding beside the checkbox that chooses it. */
export function FindingLabel(props: { finding: Finding; taskKey?: string }): ReactElement {
  const { finding, taskKey } = props;
  return (
    <span className="flex gap-2">
      <PriorityBadge priority={finding.priority} />
      <span className="min-w-0 wrap-anywhere">
        <span className="font-medium">
          <CodeSpans>{finding.title}</CodeSpans>
        </span>
        <span className="flex flex-wrap gap-x-3 text-xs text-muted">
          {taskKey && <span>{taskKey}</span>}{' '}
          <span className="font-mono">{locationOf(finding)}</span>
        </span>
      </span>
    </span>
  );
}
