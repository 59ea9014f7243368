'use client';

import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import type { ReactElement } from 'react';
import type { Outputs } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { setUrlParams } from '@/components/ui/url-state';
import {
  INBOX_GROUPS,
  INBOX_PAGE_SIZE,
  pageNumber,
  type InboxPages,
} from '@/server/domain/runs/inbox-groups';

/** Each group's page is the query parameter of its name. */
export function useInboxPages(): InboxPages {
  const params = useSearchParams();
  return Object.fromEntries(
    INBOX_GROUPS.map((name) => [name, pageNumber.catch(1).parse(Number(params.get(name)))]),
  );
}

export function GroupPager(props: {
  group: Outputs['runs']['inbox']['groups'][number];
  title: string;
}): ReactElement | null {
  const { name, page, total } = props.group;
  if (total <= INBOX_PAGE_SIZE) return null;
  const last = Math.min(page * INBOX_PAGE_SIZE, total);
  const turnTo = (next: number): void =>
    setUrlParams({ [name]: next > 1 ? String(next) : null }, 'push');
  return (
    <nav aria-label={`Pages: ${props.title}`} className="flex items-center gap-2">
      <output className="text-xs text-muted tabular-nums">
        {(page - 1) * INBOX_PAGE_SIZE + 1}–{last}
      </output>
      <Button
        size="sm"
        icon={ChevronLeft}
        aria-label="Previous page"
        disabled={page === 1}
        onClick={() => turnTo(page - 1)}
      />
      <Button
        size="sm"
        icon={ChevronRight}
        aria-label="Next page"
        disabled={last === total}
        onClick={() => turnTo(page + 1)}
      />
    </nav>
  );
}
