import clsx from 'clsx';
import { Plus, X } from 'lucide-react';
import { useRef, type ReactElement, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { ControlProps } from '@/components/settings/field';
import { Button } from '@/components/ui/button';

interface ItemListProps<Item> extends ControlProps<Item[]> {
  /** What one is called: "check", "provider". */
  item: string;
  blank: Item;
  /** For items that grow downwards from their first line. */
  removeAtTop?: boolean;
  children: (item: Item, onChange: (item: Item) => void, name: string) => ReactNode;
}

/** Items that can be added and removed. The focus follows. */
export function ItemList<Item>(props: ItemListProps<Item>): ReactElement {
  const { id, label, aria, input, onChange, item, blank, removeAtTop, children } = props;
  const list = useRef<HTMLFieldSetElement>(null);
  const addButton = useRef<HTMLButtonElement>(null);

  function add(): void {
    flushSync(() => onChange([...input, blank]));
    list.current?.children[input.length]?.querySelector<HTMLElement>('input, textarea')?.focus();
  }

  function remove(index: number): void {
    onChange(input.toSpliced(index, 1));
    addButton.current?.focus();
  }

  return (
    <fieldset
      ref={list}
      id={id}
      aria-label={label}
      className="w-full min-w-0 space-y-1.5"
      {...aria}
    >
      {input.map((value, index) => (
        <div key={index} className={clsx('flex gap-1', removeAtTop ? 'items-start' : 'items-end')}>
          {children(value, (next) => onChange(input.with(index, next)), `${item} ${index + 1}`)}
          <Button
            variant="ghost"
            icon={X}
            aria-label={`Remove ${item} ${index + 1}`}
            className="px-1.5!"
            onClick={() => remove(index)}
          />
        </div>
      ))}
      <div className="flex @xl:justify-end">
        <Button ref={addButton} size="sm" icon={Plus} onClick={add}>
          Add {item}
        </Button>
      </div>
    </fieldset>
  );
}
