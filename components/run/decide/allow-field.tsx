import type { ReactElement } from 'react';
import { Checkbox } from '@/components/ui/checkbox';
import { Disclosure } from '@/components/ui/disclosure';
import {
  OBJECTION_KINDS,
  OBJECTION_LABELS,
  type ObjectionKind,
} from '@/server/domain/runs/objections';
import { count } from '@/server/domain/words';

export function AllowField(props: {
  value: ObjectionKind[];
  onChange: (value: ObjectionKind[]) => void;
}): ReactElement {
  const { value, onChange } = props;
  const toggle = (toggled: ObjectionKind): void =>
    onChange(OBJECTION_KINDS.filter((kind) => value.includes(kind) !== (kind === toggled)));
  const chosen = value.length > 0 ? count(value.length, 'kind') : 'nothing';
  return (
    <Disclosure summary={`Allow without asking: ${chosen}`} defaultOpen={value.length > 0}>
      <fieldset className="@container min-w-0">
        <legend className="mb-1.5 text-xs text-muted">
          A fix may need one of these changes, but a cheat makes them too. Fixpoint asks you about
          each that you leave unticked.
        </legend>
        <div className="grid gap-x-4 gap-y-1.5 @md:grid-cols-2">
          {OBJECTION_KINDS.map((kind) => (
            <Checkbox
              key={kind}
              label={OBJECTION_LABELS[kind]}
              checked={value.includes(kind)}
              onChange={() => toggle(kind)}
            />
          ))}
        </div>
      </fieldset>
    </Disclosure>
  );
}
