import type { ReactElement } from 'react';
import { verdictLook } from '@/components/branch/verdict';
import { branchHref } from '@/components/browse/links';
import type { RunEvent } from '@/components/live/use-run-events';
import { completeTone } from '@/components/runs/status-line';
import { LookBadge } from '@/components/status/badges';
import type { Tone } from '@/components/ui/badge';
import { LinkButton } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { RelativeTime } from '@/components/ui/relative-time';
import { DecisionPanel } from './decide/decision-panel';
import { needsReview, standingOf, type RunDetail } from './run-detail';

function Ending({ event, tone }: { event: RunEvent; tone?: Tone }): ReactElement {
  const { text, actor, at } = event;
  return (
    <Notice tone={tone} title={text.charAt(0).toUpperCase() + text.slice(1)}>
      <span className="text-muted">
        By {actor}, <RelativeTime at={at} />
      </span>
    </Notice>
  );
}

function Followed({ topic }: RunDetail): ReactElement {
  return (
    <section aria-label="The branch now">
      <Notice
        title="This branch has a newer run, so this one no longer speaks for it"
        action={
          <div className="flex flex-wrap gap-2">
            <LinkButton size="sm" variant="primary" href={branchHref(topic.id)}>
              Open the branch
            </LinkButton>
            <LinkButton size="sm" href={`/runs/${topic.runId}`}>
              Open the latest run
            </LinkButton>
          </div>
        }
      >
        <p className="mt-1 flex flex-wrap items-center gap-x-2">
          The branch now: <LookBadge look={verdictLook(topic.verdict)} />
        </p>
      </Notice>
    </section>
  );
}

/** What the run asks of a person, or how it ended. */
export function NextStep(props: { detail: RunDetail; events: RunEvent[] }): ReactElement {
  const { detail, events } = props;
  const { state, supersededById } = detail.run;
  if (supersededById) return <Followed {...detail} />;
  const hasEnded = state === 'cancelled' || (state === 'complete' && !needsReview(detail));
  const last = hasEnded && events.findLast(({ toState }) => toState === state);
  return (
    <>
      {last && <Ending event={last} tone={completeTone(standingOf(detail))} />}
      <DecisionPanel detail={detail} />
    </>
  );
}
