'use client';

import { useState } from 'react';

/**
 * State for what a person has typed, which outlasts a visit to another page and a reload of its tab.
 * Setting null returns it to `initial`. Only for a component that the server does not render.
 */
export function useKeptState<Value>(
  key: string,
  initial: Value,
): [Value, (value: Value | null) => void] {
  const [kept, setKept] = useState(
    () => JSON.parse(sessionStorage.getItem(key) ?? 'null') as Value | null,
  );

  function keep(value: Value | null): void {
    setKept(value);
    if (value === null) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, JSON.stringify(value));
  }

  return [kept ?? initial, keep];
}
