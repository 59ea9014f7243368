import clsx from 'clsx';
import { Box, PackageOpen } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Look } from '@/components/status/badges';
import { TONE_TEXT } from '@/components/ui/badge';
import { CodeBlock } from '@/components/ui/code-block';
import { CodeSpans } from '@/components/ui/code-spans';
import { Disclosure } from '@/components/ui/disclosure';
import { List } from '@/components/ui/list';
import { GATE_LABELS, objectionsOf, type Proof } from '@/server/domain/runs/proof';
import { GateTests } from './gate-tests';
import { GATE_LOOKS, ProofLevelBadge, VERDICT_LOOKS } from './looks';
import { ObjectionList } from './objection-list';

function Row(props: { look: Required<Look>; name: string; children: ReactNode }): ReactElement {
  const { icon: Icon, tone, label } = props.look;
  return (
    <li className="flex gap-2 px-3 py-2">
      <Icon className={clsx('mt-0.5', TONE_TEXT[tone])} />
      <div className="min-w-0 flex-1">
        <p className="flex items-baseline justify-between gap-2 font-medium">
          {props.name} <span className={clsx('shrink-0 text-xs', TONE_TEXT[tone])}>{label}</span>
        </p>
        <div className="space-y-1 text-xs/5 wrap-anywhere text-muted">{props.children}</div>
      </div>
    </li>
  );
}

export function ProofView({ proof }: { proof: Proof }): ReactElement {
  const objections = objectionsOf(proof);
  const verdicts = [...proof.verdicts, ...(proof.alsoFixed ?? [])];
  return (
    <div className="space-y-3">
      <List aria-label="Gates">
        {proof.gates.map(({ name, status, summary, evidence, tests = [] }) => (
          <Row key={name} look={GATE_LOOKS[status]} name={GATE_LABELS[name]}>
            <p>
              <CodeSpans>{summary}</CodeSpans>
            </p>
            {tests.length > 0 && <GateTests gate={name} tests={tests} />}
            {evidence.map(({ label, text }, index) => (
              <Disclosure
                key={index}
                summary={<CodeSpans>{label}</CodeSpans>}
                defaultOpen={status === 'failed' && index === 0}
              >
                <CodeBlock className="text-ink">{text || '(no output)'}</CodeBlock>
              </Disclosure>
            ))}
          </Row>
        ))}
      </List>
      {objections.length > 0 && <ObjectionList isFolded objections={objections} />}
      {proof.sandboxed !== undefined && (
        <p className="flex items-center gap-2 px-3.25 text-xs text-muted">
          {proof.sandboxed ? <Box /> : <PackageOpen />}
          The checks ran {proof.sandboxed ? 'in' : 'without'} the sandbox.
        </p>
      )}
      {verdicts.length > 0 && (
        <List aria-label="Verdicts">
          {verdicts.map(({ taskId, verdict, reason, judgedBy, level }, index) => (
            <Row key={taskId} look={VERDICT_LOOKS[verdict]} name={taskId}>
              <p>
                {index >= proof.verdicts.length &&
                  'It was not approved, but the fix mends it too. '}
                <CodeSpans>{reason}</CodeSpans>
                {!reason.includes(judgedBy) && ` Judged by ${judgedBy}.`}
              </p>
              {level && <ProofLevelBadge level={level} />}
            </Row>
          ))}
        </List>
      )}
    </div>
  );
}
