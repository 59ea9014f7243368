import clsx from 'clsx';
import type { ReactElement } from 'react';
import { GATE_LOOKS } from '@/components/run/attempts/looks';
import { TONE_TEXT } from '@/components/ui/badge';
import { CodeBlock } from '@/components/ui/code-block';
import { CodeSpans } from '@/components/ui/code-spans';
import { Disclosure } from '@/components/ui/disclosure';
import { formatDuration } from '@/components/ui/duration';
import { count } from '@/server/domain/words';
import { LiveLog } from './live-log';
import type { Pass } from './use-tryout';

export type Line = Extract<Pass, { state: 'finished' }>['lines'][number];
type Result = NonNullable<Line['result']>;

const OPEN_MESSAGES = 3;

function describeExit({ passed, timedOut, exceeded, flooded, exitCode }: Result): string {
  if (passed) return 'Passed';
  if (timedOut) return 'Ran past the command timeout';
  if (exceeded === 'megabytes') return 'Went over the sandbox’s memory limit';
  if (exceeded === 'processes') return 'Went over the sandbox’s process limit';
  if (flooded) return 'Stopped for printing without end';
  return exitCode === null ? 'Ended by a signal' : `Exited with status ${exitCode}`;
}

function describeTests({ counts }: Result): string {
  if (!counts) return 'No test results, so only its exit status counts';
  const total = counts.passed + counts.failed + counts.skipped;
  if (total === 0) return 'No tests found';
  const parts = (['passed', 'failed', 'skipped', 'flaky'] as const)
    .filter((status) => counts[status] > 0)
    .map((status) => count(counts[status], status, status));
  return `${count(total, 'test')}: ${parts.join(', ')}`;
}

function describeLine({ kind, result }: Line): string {
  if (!result) return 'Not run, because setup failed';
  if (kind === 'check') return `${describeExit(result)} · ${describeTests(result)}`;
  return `Setup · ${result.reused ? 'Reused from an earlier install' : describeExit(result)}`;
}

function FailingTests({ failing, counts }: Result): ReactElement {
  const more = (counts?.failed ?? 0) - failing.length;
  return (
    <ul aria-label="Failing tests">
      {failing.map(({ name, file, message }, index) => (
        <li key={index}>
          <Disclosure
            defaultOpen={index < OPEN_MESSAGES}
            summary={
              <>
                <span className="text-danger">Fails:</span>{' '}
                <span className="mr-1 font-medium text-ink">{name}</span>{' '}
                {file && <span className="font-mono text-[11px]">{file}</span>}
              </>
            }
          >
            <CodeBlock className="mb-2 max-h-36! text-ink">{message || '(no message)'}</CodeBlock>
          </Disclosure>
        </li>
      ))}
      {more > 0 && <li>And {count(more, 'more test')}.</li>}
    </ul>
  );
}

function LineResult(props: Line): ReactElement {
  const { line, result } = props;
  const status = result?.passed ? 'passed' : 'failed';
  const { icon: Icon, tone } = GATE_LOOKS[result ? status : 'not_run'];
  return (
    <li className="flex gap-2 px-3 py-2">
      <Icon className={clsx('mt-0.5', TONE_TEXT[tone])} />
      <div className="min-w-0 flex-1 text-xs/5 wrap-anywhere text-muted">
        <p className="flex items-baseline justify-between gap-3">
          <code className="font-mono font-medium whitespace-pre-wrap text-ink">{line}</code>
          {result && (
            <span className="shrink-0 tabular-nums">{formatDuration(result.milliseconds)}</span>
          )}
        </p>
        <p>{describeLine(props)}</p>
        {result?.notice && (
          <p>
            <CodeSpans>{result.notice}</CodeSpans>
          </p>
        )}
        {result && result.failing.length > 0 && <FailingTests {...result} />}
        {result?.output.trim() && (
          <Disclosure summary="Output" defaultOpen={!result.passed && result.failing.length === 0}>
            <LiveLog label={`Output of ${line}`} text={result.output} />
          </Disclosure>
        )}
      </div>
    </li>
  );
}

export function LineResults({ label, lines }: { label: string; lines: Line[] }): ReactElement {
  return (
    <ul aria-label={label} className="divide-y rounded-lg border">
      {lines.map((line, index) => (
        <LineResult key={index} {...line} />
      ))}
    </ul>
  );
}
