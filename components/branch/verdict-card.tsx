'use client';

import clsx from 'clsx';
import type { ReactElement } from 'react';
import { ReviewerStatuses } from '@/components/run/reviewer-statuses';
import { standingOf } from '@/components/run/run-detail';
import { fixProgress } from '@/components/runs/status-line';
import { REVIEWER_NAMES } from '@/components/status/format';
import { TONE_TEXT, TONE_TINT } from '@/components/ui/badge';
import { Card } from '@/components/ui/section';
import { REVIEW_TYPES } from '@/server/domain/reviews/review-type';
import { STATE_LABELS } from '@/server/domain/runs/state-machine';
import { count, listed, shortCommit } from '@/server/domain/words';
import { NamedFindings } from './named-findings';
import type { Branch } from './use-branch';
import { verdictLook } from './verdict';

/** What the verdict does not say, and a person might take it to. */
function caveatsOf({ topic, latest: { run, tasks } }: Branch): string[] {
  const isFixApplied = tasks.some(({ status, fixCommit }) => status === 'completed' && fixCommit);
  const advisory = topic.findings.filter(({ status, blocks }) => status === 'open' && !blocks);
  const unasked = REVIEW_TYPES.filter((type) => !run.reviewers.includes(type));
  return [
    topic.movedTo !== null &&
      `The branch has moved on to ${shortCommit(topic.movedTo)} since this review.`,
    topic.verdict.kind === 'unreviewed' &&
      'No finding blocks so far, but the review did not finish.',
    advisory.length > 0 &&
      `${count(advisory.length, 'open finding does', 'open findings do')} not block.`,
    unasked.length > 0 &&
      `The latest run left out the ${listed(unasked.map((type) => REVIEWER_NAMES[type]))} ${unasked.length === 1 ? 'reviewer' : 'reviewers'}.`,
    isFixApplied && 'The diff is as it was reviewed, before the fix was applied.',
  ].filter((caveat) => caveat !== false);
}

export function VerdictCard(branch: Branch): ReactElement {
  const { topic, latest } = branch;
  const { tone, icon: Icon, label } = verdictLook(topic.verdict, topic.movedTo !== null);
  const progress = [STATE_LABELS[latest.run.state].toLowerCase(), fixProgress(standingOf(latest))];
  const caveats = caveatsOf(branch);
  return (
    <section aria-label="Where the branch stands" className="min-w-0">
      <Card className="@container h-full">
        <div className="flex items-start gap-3 px-4 py-3">
          <span className={clsx('rounded-full p-1.5', TONE_TINT[tone], TONE_TEXT[tone])}>
            <Icon className={clsx(topic.verdict.kind === 'reviewing' && 'animate-spin')} />
          </span>
          <div className="min-w-0 flex-1">
            <div className="flex min-h-7 flex-wrap items-center justify-between gap-x-6">
              <h2 className="text-base font-semibold">
                <output aria-label="Verdict">{label}</output>
              </h2>
              <p className="text-xs text-muted">
                Latest run: {progress.filter(Boolean).join(' · ')}
              </p>
            </div>
            {caveats.length > 0 && <p className="text-muted">{caveats.join(' ')}</p>}
          </div>
        </div>
        <NamedFindings
          name="Blockers"
          topic={topic}
          findings={topic.findings.filter(({ blocks }) => blocks)}
        />
        <NamedFindings
          name="Waivers"
          topic={topic}
          findings={topic.findings.filter(({ status }) => status === 'waived')}
        />
        <ReviewerStatuses {...latest} />
      </Card>
    </section>
  );
}
