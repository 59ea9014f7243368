import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import Link from 'next/link';
import type { ReactElement, ReactNode } from 'react';
import { CodeSpans, withoutCodeSpans } from './code-spans';

interface PageHeaderProps {
  title: string;
  description?: ReactNode;
  /** The pages above this one. */
  breadcrumbs?: { label: string; href: string }[];
  badges?: ReactNode;
  actions?: ReactNode;
}

/** The page's heading, which also names the browser's tab. */
export function PageHeader(props: PageHeaderProps): ReactElement {
  const { title, description, breadcrumbs, badges, actions } = props;
  return (
    <header className="mb-6">
      <title>{`${withoutCodeSpans(title)} · Fixpoint`}</title>
      {breadcrumbs && (
        <nav
          aria-label="Breadcrumb"
          className="mb-1.5 flex flex-wrap items-center gap-1 text-muted"
        >
          {breadcrumbs.map(({ label, href }, index) => (
            <span key={href} className="flex min-w-0 items-center gap-1">
              {index > 0 && <ChevronRight className="size-3" />}
              <Link href={href} className="truncate py-0.5 hover:text-ink">
                {label}
              </Link>
            </span>
          ))}
        </nav>
      )}
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
        <div className={clsx('min-w-0 flex-1', description ? 'basis-72' : 'basis-32')}>
          <div className="flex min-h-8 flex-wrap items-center gap-x-3 gap-y-1">
            <h1 className="min-w-0 text-xl font-semibold tracking-tight wrap-anywhere">
              <CodeSpans>{title}</CodeSpans>
            </h1>
            {badges}
          </div>
          {description && <div className="mt-1 text-muted">{description}</div>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
    </header>
  );
}
