'use client';

import { ChevronRight } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useFold } from './use-fold';

interface DisclosureProps {
  summary: ReactNode;
  defaultOpen?: boolean;
  /** Renders it while folded too, so that a form still sends its fields. */
  keepsContent?: boolean;
  className?: string;
  children: ReactNode;
}

/** Folded content, which is not rendered until it is opened. */
export function Disclosure(props: DisclosureProps): ReactElement {
  const [open, setOpen] = useFold(props.defaultOpen ?? false);
  return (
    <details
      open={open}
      className={props.className}
      onToggle={(event) => {
        if (event.target === event.currentTarget) setOpen(event.currentTarget.open);
      }}
    >
      <summary className="flex list-none items-start gap-1 rounded py-0.5 text-muted hover:text-ink">
        <ChevronRight className={open ? 'mt-0.75 size-3.5 rotate-90' : 'mt-0.75 size-3.5'} />
        <span className="min-w-0 flex-1 wrap-anywhere">{props.summary}</span>
      </summary>
      {(open || props.keepsContent) && <div className="mt-2">{props.children}</div>}
    </details>
  );
}
