'use client';

import { CircleAlert, CircleCheck, Info, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from './button';
import { CodeSpans } from './code-spans';
import { useHotkey } from './hotkeys';
import { createStore, useStore } from './store';

interface Toast {
  /** A toast replaces an earlier one with the same key, which by default is its text. */
  key: string;
  kind: keyof typeof ICONS;
  text: string;
  undo?: () => void;
}

const ICONS = {
  success: <CircleCheck className="mt-1.5 text-success" />,
  info: <Info className="mt-1.5 text-accent" />,
  error: <CircleAlert className="mt-1.5 text-danger" />,
};

const SHOWN_MS = 8000;
const MOST_SHOWN = 3;

const toasts = createStore<Toast[]>([]);

function close(closed: Toast): void {
  toasts.set(toasts.get().filter((shown) => shown !== closed));
}

function show(added: Toast): void {
  const others = toasts.get().filter(({ key }) => key !== added.key);
  toasts.set([...others, added].slice(-MOST_SHOWN));
  if (added.kind !== 'error') setTimeout(() => close(added), SHOWN_MS);
}

function undo(undone: Toast): void {
  close(undone);
  undone.undo?.();
}

export const toast = {
  success: (text: string, options?: Partial<Pick<Toast, 'key' | 'undo'>>): void =>
    show({ kind: 'success', key: text, text, ...options }),
  info: (text: string): void => show({ kind: 'info', key: text, text }),
  /** Stays until it is closed. */
  error: (text: string): void => show({ kind: 'error', key: text, text }),
  close: (key: string): void => toasts.set(toasts.get().filter((shown) => shown.key !== key)),
};

/** Toasts keep clear of a bar that has `data-bottom-bar`. */
export function Toaster(): ReactElement {
  const shown = useStore(toasts);
  const undoable = shown.findLast((item) => item.undo);
  useHotkey('z', 'Undo', () => undoable && undo(undoable), { enabled: undoable !== undefined });
  return (
    <section
      aria-label="Notifications"
      aria-live="polite"
      className="pointer-events-none fixed inset-x-3 bottom-3 z-50 flex flex-col items-end gap-2 [body:has([data-bottom-bar])_&]:bottom-24"
    >
      {shown.map((item) => (
        <div
          key={item.key}
          className="pointer-events-auto flex max-w-md animate-appear items-start gap-2 rounded-lg border bg-surface py-1.5 pr-1.5 pl-3 shadow-popover"
        >
          {ICONS[item.kind]}
          <p className="min-w-0 py-1 wrap-anywhere whitespace-pre-line">
            <CodeSpans>{item.text}</CodeSpans>
          </p>
          {item.undo && (
            <Button size="sm" onClick={() => undo(item)}>
              Undo
            </Button>
          )}
          <Button
            variant="ghost"
            size="sm"
            icon={X}
            aria-label="Close"
            onClick={() => close(item)}
          />
        </div>
      ))}
    </section>
  );
}
