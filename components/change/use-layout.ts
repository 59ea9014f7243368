'use client';

import { useSyncExternalStore } from 'react';
import type { DiffLayout } from '@/components/diff/pair-lines';
import { useUrlState } from '@/components/ui/url-state';

/** Tailwind's `sm`, below which the toolbar offers no choice either. */
const FITS_TWO_COLUMNS = '(min-width: 40rem)';

function onResize(listener: () => void): () => void {
  const query = window.matchMedia(FITS_TWO_COLUMNS);
  query.addEventListener('change', listener);
  return () => query.removeEventListener('change', listener);
}

/** The layout in the address, unless the screen is too narrow to split. */
export function useLayout(): [DiffLayout, (layout: DiffLayout) => void] {
  const [asked, setLayout] = useUrlState<DiffLayout>('layout', 'unified', ['unified', 'split']);
  const fits = useSyncExternalStore(
    onResize,
    () => window.matchMedia(FITS_TWO_COLUMNS).matches,
    () => true,
  );
  return [fits ? asked : 'unified', setLayout];
}
