import { useId, type ReactElement } from 'react';
import { CommandsControl } from '@/components/settings/controls/commands-control';
import { CHECKS, SETUP } from '@/components/settings/fields';
import { parseField, type CommandInput } from '@/components/settings/parse-field';
import { spelledOut } from '@/server/domain/settings/commands';
import type { Config } from '@/server/domain/settings/config';
import { isSameValue } from '@/server/domain/settings/settings-changes';

export type Commands = Pick<Config, 'setup' | 'checks'>;
export type CommandsDraft = Record<keyof Commands, CommandInput[]>;

const LISTS = [
  { key: 'setup', control: SETUP, label: 'Setup', hint: 'Installs what the checks need.' },
  { key: 'checks', control: CHECKS, label: 'Checks', hint: 'Each must exit 0.' },
] as const;

/** Null while the draft has a mistake, or no check. */
export function readDraft(draft: CommandsDraft): Commands | null {
  const [setup, checks] = LISTS.map((list) => parseField(list, draft[list.key]));
  if (!setup || !checks || 'error' in setup || 'error' in checks) return null;
  const commands = { setup: setup.value, checks: checks.value } as Commands;
  return commands.checks.length > 0 ? commands : null;
}

export function isSameCommands(a: Commands, b: Commands): boolean {
  return LISTS.every(({ key }) => isSameValue(a[key].map(spelledOut), b[key].map(spelledOut)));
}

interface CommandsEditorProps {
  draft: CommandsDraft;
  onChange: (draft: CommandsDraft) => void;
  disabled: boolean;
}

export function CommandsEditor({ draft, onChange, disabled }: CommandsEditorProps): ReactElement {
  const id = useId();
  return (
    <fieldset disabled={disabled} className="grid min-w-0 gap-x-6 gap-y-4 md:grid-cols-2">
      {LISTS.map((list) => {
        const { key, control, label, hint } = list;
        const parsed = parseField(list, draft[key]);
        const error = 'error' in parsed ? parsed.error : null;
        return (
          <div key={key} className="min-w-0 space-y-1.5">
            <p>
              <span className="mr-2 font-medium">{label}</span>
              <span id={`${id}-${key}-hint`} className="text-xs text-muted">
                {hint}
              </span>
            </p>
            <CommandsControl
              {...control}
              id={`${id}-${key}`}
              label={label}
              aria={{ 'aria-describedby': `${id}-${key}-${error ? 'error' : 'hint'}` }}
              input={draft[key]}
              onChange={(entries) => onChange({ ...draft, [key]: entries })}
            />
            {error && (
              <p id={`${id}-${key}-error`} role="alert" className="text-xs text-danger">
                {error}
              </p>
            )}
          </div>
        );
      })}
    </fieldset>
  );
}
