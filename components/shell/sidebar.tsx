'use client';

import { Keyboard, Search } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState, type ReactElement } from 'react';
import { AccountMenu } from '@/components/access/account-menu';
import { useDenial } from '@/components/access/use-access';
import { Button } from '@/components/ui/button';
import { useHotkey } from '@/components/ui/hotkeys';
import { CommandPalette } from './command-palette';
import { HelpDialog } from './help-dialog';
import { Navigation } from './navigation';
import { ThemeMenu } from './theme-menu';

const ANYWHERE = { group: 'Anywhere' };

export function Sidebar(): ReactElement {
  const router = useRouter();
  const [overlay, setOverlay] = useState<'palette' | 'help' | null>(null);
  const close = (): void => setOverlay(null);
  useHotkey('n', 'New review', () => router.push('/reviews/new'), ANYWHERE);
  useHotkey('i', 'Import reviews', () => router.push('/reviews/import'), {
    ...ANYWHERE,
    enabled: useDenial('reviews.import') === null,
  });
  useHotkey('mod+k', 'Command palette', () => setOverlay('palette'), ANYWHERE);
  useHotkey('?', 'Keyboard shortcuts', () => setOverlay('help'), ANYWHERE);
  return (
    <>
      <button
        type="button"
        className="flex h-8 items-center gap-2.5 rounded-md border bg-surface px-1.75 text-muted hover:text-ink"
        onClick={() => setOverlay('palette')}
      >
        <Search />
        Jump to…
        <span aria-hidden className="ml-auto hidden text-xs lg:inline">
          Ctrl/⌘ K
        </span>
      </button>
      <Navigation />
      <div className="mt-auto flex items-center">
        <ThemeMenu />
        <Button
          variant="ghost"
          size="sm"
          icon={Keyboard}
          aria-label="Keyboard shortcuts"
          onClick={() => setOverlay('help')}
        />
        <AccountMenu />
      </div>
      {overlay === 'palette' && <CommandPalette onClose={close} />}
      {overlay === 'help' && <HelpDialog onClose={close} />}
    </>
  );
}
