'use client';

import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { useHotkey } from '@/components/ui/hotkeys';
import { setUrlParams } from '@/components/ui/url-state';
import type { Page } from '@/server/domain/list-filters';
import { FIRST_PAGE } from './list-url';

function turnTo(page: { before?: string | null; after?: string | null }): void {
  setUrlParams({ ...FIRST_PAGE, ...page }, 'push');
  window.scrollTo({ top: 0 });
}

/** Puts the cursor of the previous page in the `before` parameter, or of the next in `after`. */
export function Pager({ newer, older }: Omit<Page<never>, 'rows'>): ReactElement | null {
  useHotkey('[', 'Previous page', () => turnTo({ before: newer }), { enabled: newer !== null });
  useHotkey(']', 'Next page', () => turnTo({ after: older }), { enabled: older !== null });
  if (newer === null && older === null) return null;
  return (
    <nav aria-label="Pages" className="mt-4 flex justify-center gap-2">
      <Button
        icon={ChevronLeft}
        disabled={newer === null}
        onClick={() => turnTo({ before: newer })}
      >
        Previous
      </Button>
      <Button disabled={older === null} onClick={() => turnTo({ after: older })}>
        Next <ChevronRight />
      </Button>
    </nav>
  );
}
