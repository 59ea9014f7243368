'use client';

import { useState, type ReactElement } from 'react';
import type { RunDetail } from '@/components/run/run-detail';
import { Button } from '@/components/ui/button';
import { useHotkey } from '@/components/ui/hotkeys';
import { WaiveDialog } from './waive-dialog';

export function WaiveButton(detail: RunDetail): ReactElement {
  const [asking, setAsking] = useState(false);
  useHotkey('w', 'Waive', () => setAsking(true));
  return (
    <>
      <Button onClick={() => setAsking(true)}>Waive…</Button>
      {asking && <WaiveDialog detail={detail} onClose={() => setAsking(false)} />}
    </>
  );
}
