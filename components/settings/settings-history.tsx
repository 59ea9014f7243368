import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { QueryState } from '@/components/ui/query-state';
import { RelativeTime } from '@/components/ui/relative-time';
import { Card } from '@/components/ui/section';
import { EmptyState } from '@/components/ui/states';
import {
  describePaths,
  isSameConvention,
  type Convention,
} from '@/server/domain/settings/conventions';
import type { SettingChange } from '@/server/domain/settings/settings-changes';
import { revealed } from '@/server/domain/words';
import { labelOf } from './fields';
import { showValue } from './show-value';

/** The list grows long, so only what came and went is shown. */
function ConventionChanges({ before = [], after = [] }: Omit<SettingChange, 'key'>): ReactElement {
  const only = (these: unknown, others: unknown, verb: string): ReactElement[] =>
    (these as Convention[])
      .filter((one) => !(others as Convention[]).some((other) => isSameConvention(one, other)))
      .map((one, index) => (
        <li key={`${verb} ${index}`} className="wrap-anywhere">
          {verb} a convention for {describePaths(one)}:{' '}
          <span className="font-medium">{one.text}</span>
        </li>
      ));
  const lines = [...only(before, after, 'Removed'), ...only(after, before, 'Added')];
  return lines.length > 0 ? <>{lines}</> : <li>Rearranged the conventions</li>;
}

function Change({ change: { key, before, after } }: { change: SettingChange }): ReactElement {
  if (key === 'conventions') return <ConventionChanges before={before} after={after} />;
  const show = (value: unknown): string => (value === undefined ? 'inherited' : showValue(value));
  return (
    <li className="wrap-anywhere">
      {labelOf(key)}: <span className="text-muted">{show(before)} →</span>{' '}
      <span className="font-medium">{show(after)}</span>
    </li>
  );
}

function TrustChange(props: { isGiven: boolean; values: Record<string, unknown> }): ReactElement {
  const lines = Object.entries(props.values).map(
    ([key, value]) => `${labelOf(key)}: ${showValue(value)}`,
  );
  return (
    <li className="wrap-anywhere">
      <span className="font-medium">{props.isGiven ? 'Trusted' : 'Withdrew trust in'}</span> the
      repository’s file. <span className="text-muted">{revealed(lines.join(' · '))}</span>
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
              Each save and each change of trust is listed here, with who made it.
            </EmptyState>
          );
        }
        return (
          <Card className="divide-y">
            {entries.map(({ actor, at, changes, trust }, index) => (
              <div key={index} className="flex flex-wrap justify-between gap-x-6 px-4 py-2.5">
                <ul className="min-w-0 flex-1 basis-64">
                  {trust && <TrustChange {...trust} />}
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
