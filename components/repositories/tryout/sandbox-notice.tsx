import Link from 'next/link';
import type { ReactElement } from 'react';
import { CodeSpans } from '@/components/ui/code-spans';
import { Notice } from '@/components/ui/notice';
import { count, listed } from '@/server/domain/words';
import type { Tryout } from './use-tryout';

const MOST_NAMES = 5;

function Lines({ lines }: { lines: string[] }): ReactElement {
  return <CodeSpans>{listed(lines.map((line) => `\`${line}\``))}</CodeSpans>;
}

function Remedy({ repositoryId }: { repositoryId: string }): ReactElement {
  return (
    <p className="mt-1 text-muted">
      In the sandbox, checks have no network and setup reaches only package registries. Neither can
      read your home folder. If the output shows that they need a host, a service or a folder, allow
      it in the{' '}
      <Link href={`/settings?repository=${repositoryId}#sandbox`} className="link underline">
        sandbox’s settings
      </Link>{' '}
      and try again.
    </p>
  );
}

/** Whether the sandbox worked, and if not, what to do about it. */
export function SandboxNotice(props: {
  repositoryId: string;
  tryout: Tryout;
}): ReactElement | null {
  const { sandboxed, verdict } = props.tryout;
  if (sandboxed.state === 'no_sandbox') {
    return (
      <Notice tone="warning" title="This machine has no sandbox to run them in">
        <CodeSpans>{sandboxed.problem}</CodeSpans>
      </Notice>
    );
  }
  if (!verdict) return null;
  switch (verdict.kind) {
    case 'worked': {
      const failing = verdict.failingEitherWay;
      return (
        <Notice tone="success" title="The sandbox worked">
          {failing === 0
            ? 'Every command passed in it.'
            : `${count(failing, 'test fails', 'tests fail')} with it and without it, so the sandbox is not the cause.`}
        </Notice>
      );
    }
    case 'not_compared':
      return (
        <Notice tone="warning" title="Something failed in the sandbox">
          <p>The project may be at fault, or the sandbox. Trying without it tells them apart.</p>
          <Remedy {...props} />
        </Notice>
      );
    case 'broke': {
      const { lines, tests } = verdict;
      return (
        <Notice tone="warning" title="The sandbox did not work for these commands">
          {lines.length > 0 && (
            <p>
              <Lines lines={lines} /> passed only without it.
            </p>
          )}
          {tests.length > 0 && (
            <p>
              {count(tests.length, 'test')} passed only without it:{' '}
              {tests.slice(0, MOST_NAMES).join('; ')}
              {tests.length > MOST_NAMES ? '; and more.' : '.'}
            </p>
          )}
          <Remedy {...props} />
        </Notice>
      );
    }
    case 'cannot_tell':
      return (
        <Notice tone="warning" title="It is not known whether the sandbox works">
          <Lines lines={verdict.lines} /> did not pass with it or without it, and no failing test
          explains both. Correct or remove what fails, and try again.
        </Notice>
      );
  }
}
