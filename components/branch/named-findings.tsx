'use client';

import { useSearchParams } from 'next/navigation';
import { useState, type ReactElement } from 'react';
import { whyCarried } from '@/components/findings/finding';
import { focusFinding } from '@/components/findings/use-focus-on-finding';
import { PriorityBadge } from '@/components/status/badges';
import { CodeSpans } from '@/components/ui/code-spans';
import { setUrlParams } from '@/components/ui/url-state';
import { locationOf } from '@/server/domain/findings/finding';
import type { Topic } from './use-branch';

type Finding = Topic['findings'][number];

const NAMED_AT_ONCE = 5;
const ROW = 'w-full px-4 py-1.5 text-left -outline-offset-2 hover:bg-subtle';

function remarkOn(finding: Finding, topic: Topic): string {
  const { status, statusReason, decisions, task } = finding;
  if (status === 'waived') {
    const by = decisions.findLast(({ kind }) => kind === 'waive')?.actor;
    return `Waived${by ? ` by ${by}` : ''}${statusReason ? `: ${statusReason}` : ''}`;
  }
  if (task?.status === 'in_progress')
    return task.fixCommit ? 'Fix not applied yet' : 'Approved for a fix';
  if (whyCarried(finding, topic)) return 'Not looked at again';
  return finding.lifecycle === 'regressed' ? 'Regressed' : '';
}

/** To its card in this tab, else in the diff. If it is folded away there, the Findings tab has it. */
function goTo({ id }: Finding, tab: string | null): void {
  if (focusFinding(id)) setUrlParams({ finding: id }, 'push');
  else setUrlParams({ finding: id, tab: (tab ?? 'diff') === 'diff' ? 'findings' : null }, 'push');
}

/** A line for each finding, which leads to its card. */
export function NamedFindings(props: {
  name: string;
  topic: Topic;
  findings: Finding[];
}): ReactElement | null {
  const { name, topic, findings } = props;
  const [showsAll, setShowsAll] = useState(false);
  const tab = useSearchParams().get('tab');
  if (findings.length === 0) return null;
  const named = showsAll ? findings : findings.slice(0, NAMED_AT_ONCE);
  return (
    <ul aria-label={name} className="border-t py-1">
      {named.map((finding) => (
        <li key={finding.id}>
          <button type="button" className={`${ROW} flex gap-3`} onClick={() => goTo(finding, tab)}>
            <span className="flex w-7 shrink-0 justify-center">
              <PriorityBadge priority={finding.priority} />
            </span>
            <span className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-3 wrap-anywhere">
              <span className="font-medium">
                <CodeSpans>{finding.title}</CodeSpans>
              </span>
              <span className="font-mono text-xs text-muted">{locationOf(finding)}</span>
              {finding.blocks && <span className="text-xs text-muted">{finding.task?.key}</span>}
              <span className="line-clamp-2 text-xs text-muted @2xl:ml-auto">
                {remarkOn(finding, topic)}
              </span>
            </span>
          </button>
        </li>
      ))}
      {named.length < findings.length && (
        <li>
          <button
            type="button"
            className={`${ROW} pl-14 text-muted`}
            onClick={() => setShowsAll(true)}
          >
            Show {findings.length - named.length} more
          </button>
        </li>
      )}
    </ul>
  );
}
