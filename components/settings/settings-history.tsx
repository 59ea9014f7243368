import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { QueryState } from '@/components/ui/query-state';
import { RelativeTime } from '@/components/ui/relative-time';
import { Card } from '@/components/ui/section';
import { EmptyState } from '@/components/ui/states';
import type { SettingChange } from '@/server/domain/settings/settings-changes';
import { labelOf } from './fields';
import { showValue } from './show-value';

function Change({ change: { key, before, after } }: { change: SettingChange }): ReactElement {
  const show = (value: unknown): string => (value === undefined ? 'inherited' : showValue(value));
  return (
    <li className="wrap-anywhere">
      {labelOf(key)}: <span className="text-muted">{show(before)} →</span>{' '}
      <span className="font-medium">{show(after)}</span>
    </li>
  );
}

export function SettingsHistory({ repositoryId }: { repositoryId: string | null }): ReactElement {
  const query = useInfiniteQuery(
    useTRPC().settings.history.infiniteQueryOptions(
      { repositoryId },
      { getNextPageParam: (page) => page.nextCursor },
    ),
  );
  return (
    <QueryState query={query}>
      {({ pages }) => {
        const entries = pages.flatMap((page) => page.entries);
        if (entries.length === 0) {
          return (
            <EmptyState title="No changes yet">
              Each save is listed here, with who made it.
            </EmptyState>
          );
        }
        return (
          <Card className="divide-y">
            {entries.map(({ version, actor, at, changes }) => (
              <div key={version} className="flex flex-wrap justify-between gap-x-6 px-4 py-2.5">
                <ul className="min-w-0 flex-1 basis-64">
                  {changes.map((change) => (
                    <Change key={change.key} change={change} />
                  ))}
                </ul>
                <p className="text-muted">
                  {actor} · <RelativeTime at={at} />
                </p>
              </div>
            ))}
            {query.hasNextPage && (
              <Button
                variant="ghost"
                className="w-full"
                busy={query.isFetchingNextPage}
                onClick={() => void query.fetchNextPage()}
              >
                Show older changes
              </Button>
            )}
          </Card>
        );
      }}
    </QueryState>
  );
}
