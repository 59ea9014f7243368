'use client';

import { Tabs as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { useHotkey } from './hotkeys';

interface TabsProps<Value extends string> {
  label: string;
  tabs: readonly { value: Value; label: string; count?: number }[];
  value: Value;
  onChange: (value: Value) => void;
  /** The content of the chosen tab. */
  children: ReactNode;
}

export function Tabs<Value extends string>(props: TabsProps<Value>): ReactElement {
  const { label, tabs, value, onChange, children } = props;
  return (
    <Radix.Root value={value} onValueChange={(next) => onChange(next as Value)}>
      <Radix.List
        aria-label={label}
        className="flex gap-1 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]"
      >
        {tabs.map((tab) => (
          <Radix.Trigger
            key={tab.value}
            value={tab.value}
            className="flex h-9 shrink-0 items-center gap-1.5 border-b-2 border-transparent px-2.5 font-medium text-muted -outline-offset-2 hover:text-ink data-[state=active]:border-accent data-[state=active]:text-ink"
          >
            {tab.label}{' '}
            {tab.count !== undefined && (
              <span className="rounded-full bg-hover px-1.5 text-xs text-muted tabular-nums">
                {tab.count}
              </span>
            )}
          </Radix.Trigger>
        ))}
      </Radix.List>
      <Radix.Content value={value} className="mt-4 rounded-lg">
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}

function TabKey(props: { keys: string; label: string; show: () => void }): null {
  useHotkey(props.keys, `Show ${props.label.toLowerCase()}`, props.show);
  return null;
}

/** Binds `1`, `2` and so on to a page's tabs. */
export function TabKeys<Value extends string>({
  tabs,
  onChange,
}: Pick<TabsProps<Value>, 'tabs' | 'onChange'>): ReactElement[] {
  return tabs.map(({ value, label }, index) => (
    <TabKey key={value} keys={String(index + 1)} label={label} show={() => onChange(value)} />
  ));
}
