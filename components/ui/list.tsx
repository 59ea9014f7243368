import clsx from 'clsx';
import Link from 'next/link';
import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { CodeSpans } from './code-spans';
import { NAV_ITEM } from './list-navigation';

export function List({ className, ...rest }: ComponentProps<'ul'>): ReactElement {
  return (
    <ul
      className={clsx('divide-y overflow-hidden rounded-lg border bg-surface', className)}
      {...rest}
    />
  );
}

interface ListRowProps {
  href: string;
  title: ReactNode;
  leading?: ReactNode;
  /** The quieter second line. */
  meta?: ReactNode;
  /** On the right, or underneath on a phone. */
  trailing?: ReactNode;
}

/** The title's link covers the row and is a stop for `j` and `k`. Whatever is positioned lies above it. */
export function ListRow({ href, title, leading, meta, trailing }: ListRowProps): ReactElement {
  return (
    <li className="relative flex gap-3 px-4 py-2.5 hover:bg-subtle has-[[data-nav-item]:focus-visible]:bg-subtle [&_time]:relative">
      {leading && <div className="flex h-5 shrink-0 items-center">{leading}</div>}
      <div className="flex min-w-0 flex-1 flex-col gap-x-4 gap-y-1.5 sm:flex-row sm:items-center">
        <div className="min-w-0 flex-1">
          <Link
            href={href}
            prefetch={false}
            className="block scroll-my-10 font-medium wrap-anywhere outline-none after:absolute after:inset-0 after:rounded-[7px] after:-outline-offset-2 after:outline-accent focus-visible:after:outline-2 focus-visible:after:outline-solid sm:truncate"
            {...NAV_ITEM}
          >
            {typeof title === 'string' ? <CodeSpans>{title}</CodeSpans> : title}
          </Link>
          {meta && (
            <div className="mt-0.5 flex flex-wrap items-center gap-x-3 gap-y-0.5 text-xs wrap-anywhere text-muted">
              {meta}
            </div>
          )}
        </div>
        {trailing && (
          <div className="flex shrink-0 flex-wrap items-center gap-x-3 gap-y-1 text-xs text-muted">
            {trailing}
          </div>
        )}
      </div>
    </li>
  );
}
