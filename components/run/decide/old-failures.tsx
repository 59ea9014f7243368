'use client';

import { useMutation } from '@tanstack/react-query';
import { Play, RefreshCw } from 'lucide-react';
import type { ReactElement } from 'react';
import { Permitted } from '@/components/access/permitted';
import { useTRPC } from '@/components/api/trpc';
import { unfinishedStep, type RunDetail } from '@/components/run/run-detail';
import { Button } from '@/components/ui/button';
import { CodeBlock } from '@/components/ui/code-block';
import { CodeSpans } from '@/components/ui/code-spans';
import { Disclosure } from '@/components/ui/disclosure';
import { Notice } from '@/components/ui/notice';
import {
  describeOldFailures,
  oldFailuresBeforeApproval,
  type OldFailure,
} from '@/server/domain/runs/old-failures';
import { count, shortCommit } from '@/server/domain/words';
import type { FixPlan } from './fix-plan';

const SHOWN_AT_FIRST = 5;

function Tests({ tests }: Pick<OldFailure, 'tests'>): ReactElement {
  return (
    <ul className="list-disc pl-5">
      {tests.map(({ name, file }, index) => (
        <li key={index}>
          {name} {file && <span className="font-mono text-xs text-muted">{file}</span>}
        </li>
      ))}
    </ul>
  );
}

function Failure({ summary, tests, total, output }: OldFailure): ReactElement {
  return (
    <li>
      <CodeSpans>{summary}</CodeSpans>
      {total > 0 && <Tests tests={tests.slice(0, SHOWN_AT_FIRST)} />}
      {total > SHOWN_AT_FIRST && (
        <Disclosure summary={count(total - SHOWN_AT_FIRST, 'more test')}>
          <Tests tests={tests.slice(SHOWN_AT_FIRST)} />
          {total > tests.length && <p className="text-muted">and {total - tests.length} more</p>}
        </Disclosure>
      )}
      {output && (
        <Disclosure summary="End of the output">
          <CodeBlock>{output}</CodeBlock>
        </Disclosure>
      )}
    </li>
  );
}

function Failures({ failures }: { failures: OldFailure[] }): ReactElement {
  return (
    <>
      <p>
        The fixer is told to leave these alone.{' '}
        {failures.some(({ total }) => total > 0) && 'The tests do not count against the fix. '}
        {failures.some(({ total }) => total === 0) &&
          'A command that names no test cannot judge the fix, so you will be asked about it.'}
      </p>
      <ul aria-label="Already failing" className="mt-2 space-y-2">
        {failures.map((failure, index) => (
          <Failure key={index} {...failure} />
        ))}
      </ul>
    </>
  );
}

/** What fails before any fix, and the way to find out. */
export function OldFailures(props: { detail: RunDetail; plan: FixPlan }): ReactElement | null {
  const { run } = props.detail;
  const { checks, sandbox } = props.plan.config;
  const ask = useMutation(useTRPC().runs.check.mutationOptions());
  if (checks.length === 0) return null;

  const known = oldFailuresBeforeApproval(run);
  const isRunning = ask.isPending || unfinishedStep(props.detail)?.kind === 'check';
  const isKnown = known.status === 'checked';
  const action = (
    <Permitted to="runs.check">
      <Button
        size="sm"
        icon={isKnown ? RefreshCw : Play}
        busy={isRunning}
        onClick={() => ask.mutate({ runId: run.id })}
      >
        {isKnown ? 'Run the checks again' : 'Run the checks now'}
      </Button>
    </Permitted>
  );
  if (isRunning) {
    return (
      <Notice title={`Running the checks on ${shortCommit(run.fixStart)}`} action={action}>
        They show what already fails. You can approve without waiting.
      </Notice>
    );
  }
  const title = describeOldFailures(known);
  if (!isKnown) {
    return (
      <Notice title={title} action={action}>
        {known.reason} They would run this branch’s code{' '}
        {sandbox.enabled ? 'in the sandbox' : 'on this machine, with no sandbox'}.
      </Notice>
    );
  }
  if (known.failures.length === 0)
    return (
      <Notice tone={known.checks.length > 0 && !known.besides_tasks ? 'success' : 'neutral'}>
        {title}
      </Notice>
    );
  return (
    <Notice tone="warning" title={title}>
      <Failures failures={known.failures} />
      <div className="mt-2">{action}</div>
    </Notice>
  );
}
