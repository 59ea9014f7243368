import clsx from 'clsx';
import { CircleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { FieldControl } from '@/components/settings/controls/field-control';
import type { Entry, FieldState } from '@/components/settings/draft';
import { schemaOf } from '@/components/settings/parse-field';
import { showValue } from '@/components/settings/show-value';
import { Badge } from '@/components/ui/badge';
import type { ConfigSource } from '@/server/domain/settings/config-layers';

export const SOURCE_NAMES: Record<ConfigSource, string> = {
  default: 'Default',
  global: 'From global settings',
  file: 'From the repository’s file',
  repository: 'Set for this repository',
  command_line: 'From the command line',
};

interface SettingRowProps {
  state: FieldState;
  inherited: { value: unknown; from: ConfigSource };
  scope: 'global' | 'repository';
  onEdit: (entry: Entry) => void;
  /** Advice on the value, under the control. */
  children?: ReactNode;
}

function Provenance({ state, inherited, scope, onEdit }: SettingRowProps): ReactElement {
  const { field, isOwn, isChanged, saved } = state;
  const ownName = scope === 'global' ? 'Set globally' : SOURCE_NAMES.repository;
  return (
    <p className="mt-0.5 flex min-h-6 flex-wrap items-center gap-x-2 text-xs text-muted">
      <code className="font-mono">{field.key}</code>
      <span aria-hidden>·</span>
      {isChanged && <Badge tone="warning">Unsaved</Badge>}
      {isChanged && <span className="max-w-48 truncate">was {showValue(saved)}</span>}
      {isOwn && !isChanged && <Badge tone="accent">{ownName}</Badge>}
      {!isOwn && inherited.from === 'default' && <span>{SOURCE_NAMES.default}</span>}
      {!isOwn && inherited.from !== 'default' && <Badge>{SOURCE_NAMES[inherited.from]}</Badge>}
      {isOwn && (
        <button
          type="button"
          aria-label={`Reset ${field.label}`}
          title={`${SOURCE_NAMES[inherited.from]}: ${showValue(inherited.value)}`}
          className="link h-6 disabled:hidden"
          onClick={() => onEdit({ kind: 'inherit' })}
        >
          Reset
        </button>
      )}
    </p>
  );
}

export function SettingRow(props: SettingRowProps): ReactElement {
  const { field, input, error } = props.state;
  const { key, label, control } = field;
  const hasItems = Array.isArray(input) && input.length > 0;
  const isWide = hasItems && ['rows', 'commands', 'conventions'].includes(control.kind);
  return (
    <div
      id={key}
      className={clsx(
        'grid gap-x-6 gap-y-2 px-4 pt-3 pb-2.5',
        control.kind === 'switch' && 'grid-cols-[1fr_auto]',
        control.kind !== 'switch' && !isWide && '@xl:grid-cols-[1fr_18rem]',
      )}
    >
      <div className="min-w-0">
        <label htmlFor={`${key}-control`} className="font-medium">
          {label}
        </label>
        <p id={`${key}-help`} className="text-muted">
          {schemaOf(key).description}
        </p>
        <Provenance {...props} />
      </div>
      <div className="flex min-w-0 flex-col items-start gap-1.5 py-1 @xl:items-end">
        <FieldControl
          control={control}
          id={`${key}-control`}
          label={label}
          aria={{
            'aria-describedby': `${key}-${error ? 'error' : 'help'}`,
            'aria-invalid': error ? true : undefined,
          }}
          input={input}
          onChange={(next) => props.onEdit({ kind: 'typed', input: next })}
        />
        {error && (
          <p id={`${key}-error`} role="alert" className="flex gap-1 text-xs text-danger">
            <CircleAlert className="mt-px size-3.5" />
            {error}
          </p>
        )}
      </div>
      {props.children}
    </div>
  );
}
