'use client';

import { EyeOff } from 'lucide-react';
import Link from 'next/link';
import { useState, type ReactElement } from 'react';
import { Permitted } from '@/components/access/permitted';
import { FindingStatusBadge, LifecycleBadge, PriorityBadge } from '@/components/status/badges';
import { humanise, REVIEWER_NAMES } from '@/components/status/format';
import { Badge } from '@/components/ui/badge';
import { CodeBlock } from '@/components/ui/code-block';
import { CodeSpans, withoutCodeSpans } from '@/components/ui/code-spans';
import { Disclosure } from '@/components/ui/disclosure';
import { NAV_ITEM } from '@/components/ui/list-navigation';
import { Markdown } from '@/components/ui/markdown';
import { isArgued, locationOf, originName } from '@/server/domain/findings/finding';
import { count } from '@/server/domain/words';
import { DecisionList } from './decision-list';
import { ArguedBadge, DemonstrationView, ShownBadge } from './demonstration-view';
import { whyCarried, type Finding, type FindingTask, type TopicBrief } from './finding';
import { FindingActions } from './finding-actions';
import { FindingConversation } from './finding-conversation';
import { FindingStanding } from './finding-standing';

function raisedBy({ origin, raisedBy: all }: Finding): string {
  const first = originName(origin);
  const others = all.filter((name) => name !== first);
  const by = origin.kind === 'experiment' ? 'running the tests' : first;
  return `Raised by ${by}${others.length > 0 ? `; ${others.join(', ')} agreed` : ''}`;
}

interface FindingCardProps {
  finding: Finding;
  task?: FindingTask;
  topic: TopicBrief;
  /** Under its own lines in a diff, the card does not repeat the code. */
  inDiff?: boolean;
  /** Where its location leads. */
  href?: string;
}

export function FindingCard(props: FindingCardProps): ReactElement {
  const { finding, task, topic, inDiff, href } = props;
  const [focused, setFocused] = useState(false);
  const location = locationOf(finding);
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- it only follows the focus
    <article
      id={`finding-${finding.id}`}
      aria-label={withoutCodeSpans(finding.title)}
      tabIndex={-1}
      className="min-w-0 rounded-lg border bg-surface font-sans text-sm whitespace-normal text-ink target:border-accent"
      onFocus={() => setFocused(true)}
      onBlur={() => setFocused(false)}
      {...NAV_ITEM}
    >
      <div className="space-y-2.5 px-4 py-3">
        <div>
          <div className="flex flex-wrap items-start gap-x-2 gap-y-1">
            <PriorityBadge priority={finding.priority} />
            <p className="min-w-0 flex-1 basis-48 font-semibold wrap-anywhere">
              <CodeSpans>{finding.title}</CodeSpans>
            </p>
            {finding.blocks && <Badge tone="danger">Blocks</Badge>}
            {finding.demonstration && <ShownBadge />}
            {isArgued(finding) && <ArguedBadge />}
            {whyCarried(finding, topic) ? (
              <Badge tone="warning" icon={EyeOff}>
                Not looked at again
              </Badge>
            ) : (
              <LifecycleBadge lifecycle={finding.lifecycle} />
            )}
            {finding.status !== 'open' && <FindingStatusBadge status={finding.status} />}
          </div>
          <p className="mt-1 flex flex-wrap gap-x-3 gap-y-0.5 text-xs wrap-anywhere text-muted">
            {location && href && (
              <Link href={href} prefetch={false} className="link font-mono">
                {location}
              </Link>
            )}
            {location && !href && <span className="font-mono">{location}</span>}
            <span>{REVIEWER_NAMES[finding.reviewType]} review</span>
            <span>{humanise(finding.category)}</span>
            <span>{finding.confidence}% confidence</span>
          </p>
        </div>
        <FindingStanding finding={finding} topic={topic} />
        <Markdown>{finding.description}</Markdown>
        {finding.evidence && !inDiff && (
          <CodeBlock firstLine={finding.lines?.[0]}>{finding.evidence}</CodeBlock>
        )}
        {finding.demonstration && (
          <DemonstrationView demonstration={finding.demonstration} defaultOpen={finding.blocks} />
        )}
        {finding.traces.length > 0 && (
          <Disclosure summary={count(finding.traces.length, 'trace')}>
            <CodeBlock>{finding.traces.join('\n')}</CodeBlock>
          </Disclosure>
        )}
        {finding.suggestion && (
          <div className="border-l-2 border-line-strong pl-3">
            <p className="text-xs font-medium text-muted">Suggestion</p>
            <Markdown>{finding.suggestion}</Markdown>
          </div>
        )}
      </div>
      <FindingConversation finding={finding} />
      <DecisionList finding={finding} focused={focused} />
      <div className="flex min-h-9 flex-wrap items-center gap-x-3 border-t py-1 pr-2 pl-4 text-xs text-muted">
        {task && (
          <Link href={`/tasks/${task.id}`} prefetch={false} className="link py-1 font-medium">
            {task.key}
          </Link>
        )}
        <span className="min-w-0 flex-1 basis-40 wrap-anywhere">{raisedBy(finding)}</span>
        {task?.status === 'in_progress' && (
          <span className="pr-2">Approved for a fix, so it cannot be triaged</span>
        )}
        <Permitted to="findings.dismiss">
          <FindingActions finding={finding} focused={focused} />
        </Permitted>
      </div>
    </article>
  );
}
