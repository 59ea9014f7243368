'use client';

import { useState } from 'react';

/** Unfolds whenever `wanted` becomes true, as when a finding arrives. Only a person folds it again. */
export function useFold(wanted: boolean): [open: boolean, setOpen: (open: boolean) => void] {
  const [open, setOpen] = useState(wanted);
  const [wasWanted, setWasWanted] = useState(wanted);
  if (wanted !== wasWanted) {
    setWasWanted(wanted);
    if (wanted) setOpen(true);
  }
  return [open, setOpen];
}
