'use client';

import { memo, type ReactElement } from 'react';
import type { RunEvent } from '@/components/live/use-run-events';
import { CodeBlock } from '@/components/ui/code-block';
import { CodeSpans } from '@/components/ui/code-spans';
import { Disclosure } from '@/components/ui/disclosure';
import { Select } from '@/components/ui/input';
import { Section } from '@/components/ui/section';
import { useUrlState } from '@/components/ui/url-state';
import { useFollowBottom } from '@/components/ui/use-follow-bottom';
import { STATE_LABELS } from '@/server/domain/runs/state-machine';
import { describeMessage } from './describe-message';

const VIEWS = {
  all: { label: 'Everything', kinds: ['transition', 'decision', 'activity', 'message'] },
  decisions: { label: 'States and decisions', kinds: ['transition', 'decision'] },
  agents: { label: 'Agent activity', kinds: ['activity'] },
  messages: { label: 'Protocol messages', kinds: ['message'] },
};
type View = keyof typeof VIEWS;

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });

function EventText({ event: { kind, message, toState, text } }: { event: RunEvent }): ReactElement {
  if (message) {
    const summary = (
      <>
        <span className="mr-2 rounded bg-hover px-1 py-px font-mono text-[11px]">
          {message.message_type}
        </span>
        <CodeSpans>{describeMessage(message)}</CodeSpans>
      </>
    );
    return (
      <Disclosure summary={summary} className="-my-0.5">
        <CodeBlock>{JSON.stringify(message, null, 2)}</CodeBlock>
      </Disclosure>
    );
  }
  return (
    <p className="wrap-anywhere whitespace-pre-wrap">
      {toState && <span className="font-semibold">{STATE_LABELS[toState]}: </span>}
      {kind === 'activity' ? text : <CodeSpans>{text}</CodeSpans>}
    </p>
  );
}

const EventRow = memo(function EventRow({ event }: { event: RunEvent }): ReactElement {
  const at = new Date(event.at);
  return (
    <li value={event.number} className="flex flex-wrap gap-x-3 px-4 py-0.5 hover:bg-subtle">
      <time dateTime={event.at} title={at.toLocaleString()} className="text-muted tabular-nums">
        {CLOCK.format(at)}
      </time>
      <span className="w-40 wrap-anywhere text-muted">{event.actor}</span>
      <div className="min-w-0 flex-1 basis-64">
        <EventText event={event} />
      </div>
    </li>
  );
});

/** It follows new events only while it is scrolled to the bottom. */
export function EventLog({ events }: { events: RunEvent[] }): ReactElement {
  const [view, setView] = useUrlState('log', 'all', Object.keys(VIEWS) as View[]);
  const shown = events.filter(({ kind }) => VIEWS[view].kinds.includes(kind));
  const follow = useFollowBottom<HTMLDivElement>(shown.length);
  return (
    <Section
      title="Log"
      actions={
        <Select
          aria-label="Show"
          value={view}
          onChange={(event) => setView(event.target.value as View)}
        >
          {Object.entries(VIEWS).map(([value, { label }]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </Select>
      }
    >
      <div
        {...follow}
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must scroll it
        tabIndex={0}
        className="max-h-112 overflow-y-auto rounded-lg border bg-surface py-2 text-xs/5"
      >
        {shown.length === 0 && <p className="px-4 text-muted">Nothing of this kind so far.</p>}
        <ol aria-label="Events">
          {shown.map((event) => (
            <EventRow key={event.number} event={event} />
          ))}
        </ol>
      </div>
    </Section>
  );
}
