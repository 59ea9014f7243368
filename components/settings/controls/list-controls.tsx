import clsx from 'clsx';
import type { ReactElement } from 'react';
import { humanise } from '@/components/status/format';
import type { ControlProps, RowColumn } from '@/components/settings/field';
import type { Row } from '@/components/settings/parse-field';
import { Input, Select, Textarea } from '@/components/ui/input';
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

interface CellProps {
  column: RowColumn;
  name: string;
  value: Row[string];
  onChange: (value: string) => void;
}

function Cell({ column, name, value = '', onChange }: CellProps): ReactElement {
  const { label, placeholder, kind, choices } = column;
  const isLong = [placeholder, ...(choices ?? [])].some((text) => text.length > 12);
  const control = {
    'aria-label': `${label} of ${name}`,
    value,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  return (
    <label
      className={clsx(
        'flex min-w-0 flex-col gap-0.5 text-xs text-muted',
        isLong ? 'grow-3 basis-36' : 'grow basis-14',
        choices && 'min-w-30!',
      )}
    >
      {label}
      {choices ? (
        <Select {...control}>
          <option value="">{placeholder}</option>
          {choices.map((choice) => (
            <option key={choice} value={choice}>
              {humanise(choice)}
            </option>
          ))}
        </Select>
      ) : (
        <Input
          {...control}
          autoComplete="off"
          spellCheck={false}
          inputMode={kind === 'number' ? 'decimal' : undefined}
          placeholder={placeholder}
          className="font-mono text-xs!"
        />
      )}
    </label>
  );
}

export function RowsControl(
  props: ControlProps<Row[]> & { item: string; columns: RowColumn[] },
): ReactElement {
  return (
    <ItemList<Row> {...props} blank={{}}>
      {(row, onChange, name) => (
        <div className="flex min-w-0 flex-1 flex-wrap gap-1.5">
          {props.columns.map((column) => (
            <Cell
              key={column.key}
              column={column}
              name={name}
              value={row[column.key]}
              onChange={(value) => onChange({ ...row, [column.key]: value })}
            />
          ))}
        </div>
      )}
    </ItemList>
  );
}
