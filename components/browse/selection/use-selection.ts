'use client';

import { useSearchParams } from 'next/navigation';
import { useDenial } from '@/components/access/use-access';
import type { Outputs } from '@/components/api/trpc';
import { currentValues } from '@/components/browse/list-url';
import { SELECTED, valuesIn } from '@/components/browse/read-filters';
import { useHotkey } from '@/components/ui/hotkeys';
import { setUrlParams } from '@/components/ui/url-state';
import { whyUndecidable } from '@/server/domain/findings/decisions';

export type ListedFinding = Outputs['browse']['findings']['rows'][number];

export interface Selection {
  /** The open findings on the page that this person may decide on now. */
  offered: ListedFinding[];
  chosen: ListedFinding[];
  choose: (findings: ListedFinding[]) => void;
  toggle: (finding: ListedFinding) => void;
}

function tickFocusedRow(): void {
  document.activeElement?.closest('li')?.querySelector('input')?.click();
}

/** The ticked rows of a page of findings, which the address holds. */
export function useSelection(rows: ListedFinding[]): Selection {
  const mayDecide = useDenial('findings.dismiss') === null;
  const offered = rows.filter(
    (row) => mayDecide && row.status === 'open' && whyUndecidable(row, row.task) === null,
  );
  const ids = valuesIn(useSearchParams(), SELECTED);
  useHotkey('x', 'Select the focused finding', tickFocusedRow, { enabled: offered.length > 0 });

  function choose(findings: ListedFinding[]): void {
    setUrlParams({ [SELECTED]: findings.map(({ id }) => id).join(',') });
  }

  return {
    offered,
    chosen: offered.filter(({ id }) => ids.includes(id)),
    choose,
    toggle(toggled) {
      const now = currentValues(SELECTED);
      choose(offered.filter(({ id }) => now.includes(id) !== (id === toggled.id)));
    },
  };
}
