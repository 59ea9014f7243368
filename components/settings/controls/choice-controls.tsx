import type { ReactElement } from 'react';
import type { ControlProps, Option } from '@/components/settings/field';
import { Checkbox } from '@/components/ui/checkbox';

/** Radio buttons that look like one segmented button. */
export function ChoiceControl(props: ControlProps<string> & { options: Option[] }): ReactElement {
  const { id, label, aria, input, onChange, options } = props;
  return (
    <div
      id={id}
      role="radiogroup"
      aria-label={label}
      className="inline-flex rounded-md bg-hover p-0.5 has-disabled:pointer-events-none has-disabled:opacity-60"
      {...aria}
    >
      {options.map((option) => (
        <label
          key={option.value}
          className="relative flex h-7 items-center rounded-[5px] border border-transparent px-2.5 font-medium whitespace-nowrap text-muted hover:text-ink has-checked:border-line-strong has-checked:bg-surface has-checked:text-ink"
        >
          <input
            type="radio"
            name={id}
            className="absolute inset-0 cursor-pointer appearance-none rounded-[5px]"
            checked={option.value === input}
            onChange={() => onChange(option.value)}
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}

export function ChoicesControl(
  props: ControlProps<string[]> & { options: Option[] },
): ReactElement {
  const { id, label, aria, input, onChange, options } = props;
  return (
    <fieldset id={id} aria-label={label} className="flex w-full flex-col gap-1.5" {...aria}>
      {options.map(({ value, label: name }) => (
        <Checkbox
          key={value}
          label={name}
          checked={input.includes(value)}
          onChange={({ target }) =>
            onChange(target.checked ? [...input, value] : input.filter((other) => other !== value))
          }
        />
      ))}
    </fieldset>
  );
}

/** On, off, or null for whatever `blank` says. */
export function OptionalSwitchControl(
  props: ControlProps<boolean | null> & { blank: string },
): ReactElement {
  const options = [
    { value: 'null', label: props.blank },
    { value: 'true', label: 'On' },
    { value: 'false', label: 'Off' },
  ];
  return (
    <ChoiceControl
      {...props}
      options={options}
      input={String(props.input)}
      onChange={(value) => props.onChange(value === 'null' ? null : value === 'true')}
    />
  );
}
