'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Command } from 'cmdk';
import { Search } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { Dialog } from 'radix-ui';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { RunStateBadge } from '@/components/status/badges';
import { withoutCodeSpans } from '@/components/ui/code-spans';
import { DialogFrame } from '@/components/ui/dialog';
import { useActiveHotkeys } from '@/components/ui/hotkeys';
import { KeyHint } from '@/components/ui/kbd';
import { LONGEST_SEARCH } from '@/server/domain/list-filters';
import { groupHotkeys } from './group-hotkeys';
import { chooseTheme, THEMES } from './theme';

const MOST_RUNS = 6;
const SEARCHABLE = ['findings', 'reviews', 'tasks'];
const ONLY_KEYS = ['j', 'k', 'mod+k'];

interface Choice {
  id: string;
  label: string;
  trailing?: ReactNode;
  run: () => void;
}

function useChoices(search: string): [string, Choice[]][] {
  const router = useRouter();
  // As they were on opening: the keys of a focused finding go when the palette takes the focus.
  const [hotkeys] = useState(useActiveHotkeys().filter(({ keys }) => !ONLY_KEYS.includes(keys)));
  const runs = useQuery(
    useTRPC().runs.list.queryOptions({ q: search }, { placeholderData: keepPreviousData }),
  );
  const matches = ({ label }: Choice): boolean =>
    label.toLowerCase().includes(search.toLowerCase());

  const commands = groupHotkeys(hotkeys).map(([group, members]): [string, Choice[]] => [
    group,
    members
      .map(({ keys, label, run }) => ({
        id: keys,
        label,
        run,
        trailing: <KeyHint>{keys}</KeyHint>,
      }))
      .filter(matches),
  ]);
  const themes = THEMES.map((theme) => ({
    id: theme,
    label: `Use the ${theme} theme`,
    run: () => chooseTheme(theme),
  }));
  const foundRuns = (runs.data?.rows ?? []).slice(0, MOST_RUNS).map((run) => ({
    id: run.id,
    label: `${withoutCodeSpans(run.title)} · ${run.branch}`,
    trailing: <RunStateBadge state={run.state} />,
    run: () => router.push(`/runs/${run.id}`),
  }));
  const searches = SEARCHABLE.map((list) => ({
    id: list,
    label: `Search ${list} for “${search}”`,
    run: () => router.push(`/${list}?q=${encodeURIComponent(search)}`),
  }));
  return [
    ...commands,
    ['Theme', themes.filter(matches)],
    ['Runs', foundRuns],
    ['Search', search ? searches : []],
  ];
}

export function CommandPalette({ onClose }: { onClose: () => void }): ReactElement {
  const [search, setSearch] = useState('');
  const [highlighted, setHighlighted] = useState('');
  const groups = useChoices(search.trim()).filter(([, choices]) => choices.length > 0);
  const ids = groups.flatMap(([, choices]) => choices.map(({ id }) => id));
  return (
    <DialogFrame onClose={onClose}>
      <Dialog.Title className="sr-only">Command palette</Dialog.Title>
      <Command
        label="Command or search"
        shouldFilter={false}
        vimBindings={false}
        loop
        value={ids.includes(highlighted) ? highlighted : ids[0]}
        onValueChange={setHighlighted}
      >
        <div className="flex items-center gap-2.5 border-b px-4">
          <Search className="text-muted" />
          <Command.Input
            value={search}
            onValueChange={setSearch}
            maxLength={LONGEST_SEARCH}
            placeholder="Type a command, or search"
            className="h-12 min-w-0 flex-1 text-base outline-none placeholder:text-muted"
          />
        </div>
        <Command.List className="max-h-96 scroll-py-2 overflow-y-auto p-1.5">
          {groups.map(([group, choices]) => (
            <Command.Group
              key={group}
              heading={<p className="px-2.5 pt-2 pb-1 text-xs font-medium text-muted">{group}</p>}
            >
              {choices.map(({ id, label, trailing, run }) => (
                <Command.Item
                  key={id}
                  value={id}
                  className="flex h-9 cursor-pointer items-center justify-between gap-3 rounded-md px-2.5 text-muted data-[selected=true]:bg-hover"
                  onSelect={() => {
                    onClose();
                    run();
                  }}
                >
                  <span className="truncate text-ink">{label}</span>
                  {trailing}
                </Command.Item>
              ))}
            </Command.Group>
          ))}
        </Command.List>
      </Command>
    </DialogFrame>
  );
}
