'use client';

import { useSearchParams } from 'next/navigation';
import type { z } from 'zod';
import { setUrlParams } from '@/components/ui/url-state';
import { readFilters, SELECTED, valuesIn } from './read-filters';

/** What belongs to one page of a list, as changes that clear it. */
export const FIRST_PAGE = { after: null, before: null, [SELECTED]: null };

/** A new filter starts the list from its first page. */
export function setFilters(changes: Record<string, string | null>): void {
  setUrlParams({ ...FIRST_PAGE, ...changes });
}

/** For a toggle. `useSearchParams` follows the address a moment later, and could miss a quick click. */
export function currentValues(name: string): string[] {
  return valuesIn(new URLSearchParams(window.location.search), name);
}

export function useListFilters<Schema extends z.ZodObject>(schema: Schema): z.infer<Schema> {
  return readFilters(schema, useSearchParams()).filters;
}

/** The parameters of the address that are neither the page nor the order. */
export function useFilterNames(): string[] {
  return [...useSearchParams().keys()].filter((name) => !(name in FIRST_PAGE) && name !== 'sort');
}
