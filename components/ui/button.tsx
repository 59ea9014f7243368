import clsx from 'clsx';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import Link from 'next/link';
import type { ComponentProps, ReactElement } from 'react';

const VARIANTS = {
  primary: 'border-transparent bg-accent-solid text-on-solid hover:bg-accent-solid-hover',
  secondary: 'border-line-strong bg-surface text-ink hover:bg-hover',
  ghost: 'border-transparent text-muted hover:bg-hover hover:text-ink',
  danger: 'border-transparent bg-danger-solid text-on-solid hover:brightness-90',
};

const SIZES = { sm: 'h-7 px-2 text-xs [&>svg]:size-3.5', md: 'h-8 px-3 text-sm' };

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  icon?: LucideIcon;
  className?: string;
}

function buttonClass({ variant = 'secondary', size = 'md', className }: Look): string {
  return clsx(
    'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md border font-medium',
    'whitespace-nowrap disabled:pointer-events-none disabled:opacity-50',
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

export type ButtonProps = ComponentProps<'button'> & Look & { busy?: boolean };

/**
 * While `busy` it ignores clicks but keeps the focus, which a disabled button would lose. One that
 * can be busy also ignores the second half of a double click, by which time its work may be done.
 */
export function Button(props: ButtonProps): ReactElement {
  const { variant, size, className, icon: Icon, busy, children, onClick, ...rest } = props;
  return (
    <button
      type="button"
      aria-disabled={busy || undefined}
      className={buttonClass({ variant, size, className })}
      onClick={(event) => {
        if (busy || (busy !== undefined && event.detail > 1)) event.preventDefault();
        else onClick?.(event);
      }}
      {...rest}
    >
      {busy ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

/** With `download` it is a plain anchor, since a file is no page for the router to load. */
export function LinkButton(props: ComponentProps<'a'> & Look & { href: string }): ReactElement {
  const { variant, size, className, icon: Icon, children, ...rest } = props;
  const Anchor = rest.download === undefined ? Link : 'a';
  return (
    <Anchor className={buttonClass({ variant, size, className })} {...rest}>
      {Icon && <Icon />}
      {children}
    </Anchor>
  );
}
