'use client';

import { Check, type LucideIcon } from 'lucide-react';
import { DropdownMenu as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';

const ITEM =
  'flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 whitespace-nowrap outline-none data-highlighted:bg-hover';

interface MenuProps {
  trigger: ReactElement;
  align?: 'start' | 'end';
  children: ReactNode;
}

export function Menu(props: MenuProps): ReactElement {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{props.trigger}</Radix.Trigger>
      <Radix.Content
        align={props.align ?? 'end'}
        sideOffset={4}
        collisionPadding={8}
        className="z-40 max-h-(--radix-dropdown-menu-content-available-height) max-w-[calc(100vw-1rem)] min-w-40 animate-appear overflow-y-auto rounded-lg border bg-surface p-1 font-sans text-sm text-ink shadow-popover outline-none"
      >
        {props.children}
      </Radix.Content>
    </Radix.Root>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  /** Marks the current choice. */
  selected?: boolean;
  onSelect?: () => void;
  /** The address of a file to save. */
  download?: string;
  children: ReactNode;
}

export function MenuItem(props: MenuItemProps): ReactElement {
  const { icon: Icon, selected, onSelect, download, children } = props;
  const Element = download ? 'a' : 'div';
  return (
    <Radix.Item asChild onSelect={onSelect} aria-current={selected || undefined}>
      <Element {...(download && { href: download, download: '' })} className={ITEM}>
        {Icon && <Icon className="text-muted" />}
        {children}
        {selected && <Check className="ml-auto text-accent" />}
      </Element>
    </Radix.Item>
  );
}

/** The menu stays open, so that several can be ticked. */
export function MenuCheckbox(props: {
  checked: boolean;
  onChange: () => void;
  children: ReactNode;
}): ReactElement {
  return (
    <Radix.CheckboxItem
      checked={props.checked}
      className={`group ${ITEM}`}
      onCheckedChange={props.onChange}
      onSelect={(event) => event.preventDefault()}
    >
      <span className="flex size-4 shrink-0 items-center justify-center rounded border border-line-strong group-aria-checked:border-transparent group-aria-checked:bg-accent-solid">
        {props.checked && <Check className="size-3 text-on-solid" />}
      </span>
      <span className="truncate">{props.children}</span>
    </Radix.CheckboxItem>
  );
}
