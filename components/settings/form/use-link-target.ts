'use client';

import { useSyncExternalStore } from 'react';

function onHashChange(listener: () => void): () => void {
  window.addEventListener('hashchange', listener);
  return () => window.removeEventListener('hashchange', listener);
}

/** The id of the section or setting that the address points at. */
export function useLinkTarget(): string {
  return useSyncExternalStore(onHashChange, () =>
    window.location.hash.slice(1).replaceAll('%20', ' '),
  );
}
