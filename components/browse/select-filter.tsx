'use client';

import clsx from 'clsx';
import { ChevronDown } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import type { ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { Menu, MenuCheckbox } from '@/components/ui/menu';
import { currentValues, setFilters } from './list-url';
import { valuesIn } from './read-filters';

export const FILTER_WIDTH = 'basis-[calc(50%-0.25rem)] sm:basis-auto';

export interface Option {
  value: string;
  label: string;
  /** For the button, where several have to fit. */
  short?: string;
}

interface SelectFilterProps {
  /** The query parameter. */
  name: string;
  label: string;
  options: readonly Option[];
}

/** Any number of values, from a menu that stays open. */
export function SelectFilter({ name, label, options }: SelectFilterProps): ReactElement {
  const given = valuesIn(useSearchParams(), name);
  const chosen = options.filter(({ value }) => given.includes(value));
  const summary = chosen.map((option) => option.short ?? option.label).join(', ');

  function toggle(toggled: string): void {
    const now = currentValues(name);
    const next = options.filter(({ value }) => now.includes(value) !== (value === toggled));
    setFilters({ [name]: next.map(({ value }) => value).join(',') });
  }

  return (
    <Menu
      align="start"
      trigger={
        <Button
          aria-label={summary ? `${label}: ${summary}` : label}
          className={clsx(
            FILTER_WIDTH,
            'min-w-0 justify-between! px-2.5! font-normal sm:max-w-52',
            summary && 'border-accent! bg-accent-soft!',
          )}
        >
          <span className="truncate">{summary || label}</span>
          <ChevronDown className="size-3.5 text-muted" />
        </Button>
      }
    >
      {options.map((option) => (
        <MenuCheckbox
          key={option.value}
          checked={chosen.includes(option)}
          onChange={() => toggle(option.value)}
        >
          {option.label}
        </MenuCheckbox>
      ))}
    </Menu>
  );
}
