import { SlidersHorizontal } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { CommandOption, CommandsKind, ControlProps } from '@/components/settings/field';
import type { Command, CommandInput } from '@/components/settings/parse-field';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input, Textarea } from '@/components/ui/input';
import { spelledOut } from '@/server/domain/settings/commands';
import { ItemList } from './item-list';
import { LineInput } from './list-controls';

interface CommandProps {
  command: Command;
  onChange: (command: Command) => void;
  /** Such as "check 2". */
  name: string;
}

function OptionField(props: CommandProps & { option: CommandOption }): ReactElement {
  const { command, onChange, name, option } = props;
  const { key, label, hint, placeholder } = option;
  const shared = { 'aria-label': `${label} of ${name}`, spellCheck: false, placeholder };
  return (
    <Field label={label} hint={hint} className="grow basis-48 gap-1! text-xs">
      {key === 'junit' ? (
        <Input
          {...shared}
          autoComplete="off"
          className="font-mono text-xs!"
          value={command[key] ?? ''}
          onChange={({ target }) => onChange({ ...command, [key]: target.value })}
        />
      ) : (
        <Textarea
          {...shared}
          rows={1}
          className="field-sizing-content resize-none py-1.25! font-mono text-xs/5!"
          value={command[key]?.join('\n') ?? ''}
          onChange={({ target }) => onChange({ ...command, [key]: target.value.split('\n') })}
        />
      )}
    </Field>
  );
}

function CommandRow(props: CommandProps & { kind: CommandsKind }): ReactElement {
  const { command, onChange, name, kind } = props;
  const [isOpened, setOpened] = useState(false);
  // An option that is set is never folded away, since it changes what the line does.
  const hasOptions = kind.extras.some(({ key }) => key in command);
  const isOpen = isOpened || hasOptions;
  return (
    <div className="min-w-0 flex-1">
      <div className="flex items-start gap-1">
        <LineInput
          name={name}
          placeholder={kind.placeholder}
          text={command.run}
          onChange={(run) => onChange({ ...command, run })}
        />
        <Button
          variant="ghost"
          icon={SlidersHorizontal}
          title={kind.extras.map(({ label }) => label).join(', ')}
          aria-label={`Options of ${name}`}
          aria-expanded={isOpen}
          disabled={hasOptions}
          className="px-1.5!"
          onClick={() => setOpened(!isOpened)}
        />
      </div>
      {isOpen && (
        <div className="mt-1.5 mr-8.5 mb-2 ml-2 flex flex-wrap gap-x-3 gap-y-2 border-l-2 pl-3">
          {kind.extras.map((option) => (
            <OptionField key={option.key} {...props} option={option} />
          ))}
        </div>
      )}
    </div>
  );
}

/** Shell lines, each of which may have options. */
export function CommandsControl(props: ControlProps<CommandInput[]> & CommandsKind): ReactElement {
  return (
    <ItemList<CommandInput> {...props} blank="" removeAtTop>
      {(entry, onChange, name) => (
        <CommandRow command={spelledOut(entry)} onChange={onChange} name={name} kind={props} />
      )}
    </ItemList>
  );
}
