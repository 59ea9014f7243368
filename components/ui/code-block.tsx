import clsx from 'clsx';
import type { ReactElement } from 'react';

interface CodeBlockProps {
  children: string;
  /** Numbers the lines, from this one. */
  firstLine?: number;
  /** Tints the lines that begin with a plus or a minus. */
  isDiff?: boolean;
  className?: string;
}

const TINTS: Record<string, string | undefined> = {
  '+': 'bg-diff-add-strong',
  '-': 'bg-diff-remove-strong',
  '@': 'text-muted',
};

function tinted(text: string): ReactElement[] {
  return text.split('\n').map((line, index) => (
    <span key={index} className={clsx('block', TINTS[line.charAt(0)])}>
      {line || ' '}
    </span>
  ));
}

export function CodeBlock({
  children,
  firstLine,
  isDiff,
  className,
}: CodeBlockProps): ReactElement {
  const text = children.replace(/\n$/, '');
  const numbers = firstLine && text.split('\n').map((_, index) => firstLine + index);
  return (
    <pre
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must scroll it
      tabIndex={0}
      className={clsx(
        'flex max-h-96 gap-3 overflow-auto rounded-md border bg-subtle px-3 py-2 font-mono text-xs/5',
        className,
      )}
    >
      {numbers && (
        <span aria-hidden className="text-right text-muted select-none">
          {numbers.join('\n')}
        </span>
      )}
      <code className="grow">{isDiff ? tinted(text) : text}</code>
    </pre>
  );
}
