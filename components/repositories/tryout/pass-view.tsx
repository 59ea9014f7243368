'use client';

import { LoaderCircle } from 'lucide-react';
import type { ReactElement } from 'react';
import { Disclosure } from '@/components/ui/disclosure';
import { formatDuration } from '@/components/ui/duration';
import { Notice } from '@/components/ui/notice';
import { useNow } from '@/components/ui/relative-time';
import { count } from '@/server/domain/words';
import { LineResults, type Line } from './line-results';
import { LiveLog } from './live-log';
import type { Pass } from './use-tryout';

function Running(props: Extract<Pass, { state: 'running' }> & { where: string }): ReactElement {
  const { startedAt, line, log, where } = props;
  const seconds = Math.floor((useNow(1000) - new Date(startedAt).getTime()) / 1000);
  return (
    <div className="space-y-2">
      <p className="flex items-center gap-2">
        <LoaderCircle className="animate-spin text-accent" />
        <span className="shrink-0 font-medium">{where}</span>
        <output className="min-w-0 flex-1 truncate text-muted">
          {line ? <code className="font-mono text-xs">{line}</code> : 'Checking out the commit'}
        </output>
        {seconds > 0 && (
          <span className="text-muted tabular-nums">{formatDuration(seconds * 1000)}</span>
        )}
      </p>
      {log && <LiveLog label="Live output" text={log} />}
    </div>
  );
}

function summarise(lines: Line[]): string {
  const checks = lines.flatMap(({ kind, result }) => (kind === 'check' && result ? result : []));
  if (checks.length === 0) return 'setup failed';
  const counted = checks.flatMap(({ counts }) => counts ?? []);
  const total = counted.reduce((sum, each) => sum + each.passed + each.failed + each.skipped, 0);
  const failing = counted.reduce((sum, { failed }) => sum + failed, 0);
  const passed = checks.filter((check) => check.passed).length;
  return [
    `${passed} of ${count(checks.length, 'check')} passed`,
    ...(counted.length > 0 ? [`${count(total, 'test')} found`] : []),
    ...(failing > 0 ? [`${failing.toLocaleString('en-US')} failing`] : []),
  ].join(' · ');
}

interface PassViewProps {
  /** "In the sandbox" or "Without the sandbox". */
  where: string;
  pass: Pass;
  isFolded?: boolean;
}

export function PassView({ where, pass, isFolded }: PassViewProps): ReactElement | null {
  if (pass.state === 'no_sandbox') return null;
  if (pass.state === 'running') return <Running {...pass} where={where} />;
  if (pass.state === 'finished') {
    const summary = (
      <>
        <span className="mr-2 font-medium text-ink">{where}</span> {summarise(pass.lines)} ·{' '}
        {formatDuration(pass.milliseconds)}
      </>
    );
    return (
      <Disclosure key={String(isFolded)} summary={summary} defaultOpen={!isFolded}>
        <LineResults label={where} lines={pass.lines} />
      </Disclosure>
    );
  }
  return (
    <div className="space-y-2">
      {pass.state === 'cancelled' ? (
        <Notice title={`${where}: cancelled`}>Nothing is left running.</Notice>
      ) : (
        <Notice tone="danger" title={`${where}: the commands could not be run`}>
          {pass.problem}
        </Notice>
      )}
      {pass.log && !isFolded && <LiveLog label={`Output ${where.toLowerCase()}`} text={pass.log} />}
    </div>
  );
}
