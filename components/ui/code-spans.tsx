import type { ReactElement } from 'react';

const SPAN = /`([^`\n]+)`/g;

/** For a place that takes no markup, such as a label or the name of a tab. */
export function withoutCodeSpans(text: string): string {
  return text.replace(SPAN, '$1');
}

/** Plain text in which only `backticks` are markup, so that paths and globs stay as they are. */
export function CodeSpans({ children }: { children: string }): ReactElement {
  return (
    <>
      {children.split(SPAN).map((part, index) =>
        index % 2 === 0 ? (
          part
        ) : (
          <code key={index} className="font-mono text-[0.92em]">
            {part}
          </code>
        ),
      )}
    </>
  );
}
