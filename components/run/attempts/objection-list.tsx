import clsx from 'clsx';
import { CircleHelp, UserCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { TONE_TEXT } from '@/components/ui/badge';
import { CodeBlock } from '@/components/ui/code-block';
import { CodeSpans } from '@/components/ui/code-spans';
import { Disclosure } from '@/components/ui/disclosure';
import { describeLeave, OBJECTION_LABELS, type Objection } from '@/server/domain/runs/objections';

function Item({ objection, isFolded }: { objection: Objection; isFolded: boolean }): ReactElement {
  const { kind, file, summary, lines, declared, allowed } = objection;
  const Icon = allowed ? UserCheck : CircleHelp;
  return (
    <li className="flex gap-2 px-3 py-2">
      <Icon className={clsx('mt-0.5', TONE_TEXT[allowed ? 'accent' : 'warning'])} />
      <div className="min-w-0 flex-1 space-y-1 wrap-anywhere">
        <p className="font-medium">{OBJECTION_LABELS[kind]}</p>
        <p className="text-xs/5 text-muted">
          <CodeSpans>{summary}</CodeSpans>
        </p>
        {declared && <p className="text-xs/5">The fixer says: “{declared}”</p>}
        {allowed && <p className="text-xs/5">{describeLeave(allowed)}</p>}
        {lines && (
          <div className="text-xs/5">
            <Disclosure summary={file ? `The lines in ${file}` : 'Details'} defaultOpen={!isFolded}>
              <CodeBlock isDiff={file !== null} className="text-ink">
                {lines}
              </CodeBlock>
            </Disclosure>
          </div>
        )}
      </div>
    </li>
  );
}

export function ObjectionList(props: {
  objections: Objection[];
  isFolded?: boolean;
}): ReactElement {
  return (
    <ul aria-label="Objections" className="divide-y rounded-md border">
      {props.objections.map((objection, index) => (
        <Item key={index} objection={objection} isFolded={props.isFolded ?? false} />
      ))}
    </ul>
  );
}
