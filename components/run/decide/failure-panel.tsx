'use client';

import type { ReactElement } from 'react';
import { useTRPCClient } from '@/components/api/trpc';
import type { RunDetail } from '@/components/run/run-detail';
import { LinkButton } from '@/components/ui/button';
import { MainAction } from './main-action';
import { Panel } from './panel';
import { ReviewAgainButton } from './review-again-button';
import { WaiveButton } from './waive-button';

const CONSEQUENCE = 'A retry repeats the step that gave up, with today’s settings.';

export function FailurePanel(detail: RunDetail): ReactElement {
  const { run, steps } = detail;
  const api = useTRPCClient();
  return (
    <Panel
      state={run.state}
      title={`The ${steps.at(-1)?.kind ?? 'review'} step gave up`}
      note={CONSEQUENCE}
      actions={
        <>
          <MainAction
            run={run}
            label="Retry"
            hotkey="r"
            consequence={CONSEQUENCE}
            decide={(seen) => api.runs.retry.mutate(seen)}
          />
          <WaiveButton {...detail} />
          <ReviewAgainButton detail={detail} />
          <LinkButton href={`/settings?repository=${run.repositoryId}`}>Open settings</LinkButton>
        </>
      }
    >
      <p className="wrap-anywhere whitespace-pre-line">{run.problem}</p>
    </Panel>
  );
}
