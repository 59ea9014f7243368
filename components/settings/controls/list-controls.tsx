import clsx from 'clsx';
import type { ReactElement } from 'react';
import { humanise } from '@/components/status/format';
import type { ControlProps, RowColumn } from '@/components/settings/field';
import type { Row } from '@/components/settings/parse-field';
import { Input, Textarea } from '@/components/ui/input';
import { ItemList } from './item-list';

interface LineInputProps {
  name: string;
  placeholder: string;
  text: string;
  onChange: (text: string) => void;
}

/** A textarea, since an imported shell line may have line breaks that an input would drop. */
export function LineInput({ name, placeholder, text, onChange }: LineInputProps): ReactElement {
  return (
    <Textarea
      rows={1}
      aria-label={humanise(name)}
      spellCheck={false}
      placeholder={placeholder}
      className="field-sizing-content flex-1 resize-none py-1.25! font-mono text-xs/5!"
      value={text}
      onChange={({ target }) => onChange(target.value)}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
        event.preventDefault();
        event.currentTarget.form?.requestSubmit();
      }}
    />
  );
}

export function ListControl(
  props: ControlProps<string[]> & { item: string; placeholder: string },
): ReactElement {
  return (
    <ItemList {...props} blank="">
      {(text, onChange, name) => (
        <LineInput name={name} placeholder={props.placeholder} text={text} onChange={onChange} />
      )}
    </ItemList>
  );
}

export function RowsControl(
  props: ControlProps<Row[]> & { item: string; columns: RowColumn[] },
): ReactElement {
  return (
    <ItemList<Row> {...props} blank={{}}>
      {(row, onChange, name) => (
        <div className="flex min-w-0 flex-1 flex-wrap gap-1.5">
          {props.columns.map(({ key, label, placeholder, kind }) => (
            <label
              key={key}
              className={clsx(
                'flex min-w-0 flex-col gap-0.5 text-xs text-muted',
                placeholder.length > 12 ? 'grow-3 basis-36' : 'grow basis-14',
              )}
            >
              {label}
              <Input
                aria-label={`${label} of ${name}`}
                autoComplete="off"
                spellCheck={false}
                inputMode={kind === 'number' ? 'decimal' : undefined}
                placeholder={placeholder}
                className="font-mono text-xs!"
                value={row[key] ?? ''}
                onChange={({ target }) => onChange({ ...row, [key]: target.value })}
              />
            </label>
          ))}
        </div>
      )}
    </ItemList>
  );
}
