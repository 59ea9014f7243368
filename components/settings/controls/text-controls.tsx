import type { ReactElement } from 'react';
import type { ControlProps } from '@/components/settings/field';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/input';
import { HIDDEN_VALUE } from '@/server/domain/settings/settings-changes';

type TextProps = ControlProps<string | null>;

export function TextControl(props: TextProps & { blank: string }): ReactElement {
  const { id, aria, input, onChange, blank } = props;
  return (
    <Input
      id={id}
      autoComplete="off"
      spellCheck={false}
      placeholder={blank}
      className="w-full"
      value={input ?? ''}
      onChange={({ target }) => onChange(target.value)}
      {...aria}
    />
  );
}

/** A saved value never reaches the browser: it can only be replaced or removed. */
export function SecretControl(props: TextProps): ReactElement {
  const isHidden = props.input === HIDDEN_VALUE;
  return (
    <div className="flex w-full gap-2">
      <TextControl
        {...props}
        input={isHidden ? null : props.input}
        blank={isHidden ? 'Hidden. Type to replace.' : 'None'}
      />
      {isHidden && <Button onClick={() => props.onChange(null)}>Remove</Button>}
    </div>
  );
}
