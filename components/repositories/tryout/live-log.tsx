'use client';

import type { ReactElement } from 'react';
import { useFollowBottom } from '@/components/ui/use-follow-bottom';

/** Output that opens at its end, where commands say what went wrong. */
export function LiveLog({ label, text }: { label: string; text: string }): ReactElement {
  const follow = useFollowBottom<HTMLPreElement>(text);
  return (
    <pre
      {...follow}
      role="log"
      aria-label={label}
      aria-live="off"
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must scroll it
      tabIndex={0}
      className="max-h-72 overflow-auto rounded-md border bg-subtle px-3 py-2 font-mono text-xs/5 text-ink"
    >
      {text.trimEnd() || '(no output)'}
    </pre>
  );
}
