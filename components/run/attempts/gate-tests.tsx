import clsx from 'clsx';
import type { ReactElement } from 'react';
import { Badge, TONE_TEXT } from '@/components/ui/badge';
import { Disclosure } from '@/components/ui/disclosure';
import type { GateName, GateTest } from '@/server/domain/runs/proof';
import type { TestStatus } from '@/server/domain/runs/test-results';
import { count } from '@/server/domain/words';
import { TEST_LOOKS } from './looks';

const SHOWN_AT_FIRST = 5;

function Outcome({ status, when }: { status: TestStatus | null; when: string }): ReactElement {
  const { icon: Icon, tone, label } = TEST_LOOKS[status ?? 'not_run'];
  return (
    <span className="inline-flex items-center gap-1">
      <Icon className={clsx('size-3.5', TONE_TEXT[tone])} />
      <span>
        <span className={TONE_TEXT[tone]}>{label}</span> {when}
      </span>
    </span>
  );
}

function Tests({ gate, tests }: { gate: GateName; tests: GateTest[] }): ReactElement {
  const without = gate === 'mutation' ? 'with the mutation' : 'without the fix';
  return (
    <ul aria-label="Tests" className="divide-y rounded-md border">
      {tests.map(({ name, file, withoutFix, withFix, flaky }, index) => (
        <li key={index} className="px-2 py-1.5">
          <p className="text-ink">
            {name} {flaky && <Badge tone="warning">Flaky</Badge>}
          </p>
          {file && <p className="font-mono text-[11px]">{file}</p>}
          <p className="flex flex-wrap gap-x-3">
            <Outcome status={withoutFix} when={without} />
            <Outcome status={withFix} when="with the fix" />
          </p>
        </li>
      ))}
    </ul>
  );
}

/** The tests that decided a gate, each in both states of the code. */
export function GateTests({ gate, tests }: { gate: GateName; tests: GateTest[] }): ReactElement {
  const rest = tests.slice(SHOWN_AT_FIRST);
  return (
    <>
      <Tests gate={gate} tests={tests.slice(0, SHOWN_AT_FIRST)} />
      {rest.length > 0 && (
        <Disclosure summary={count(rest.length, 'more test')}>
          <Tests gate={gate} tests={rest} />
        </Disclosure>
      )}
    </>
  );
}
