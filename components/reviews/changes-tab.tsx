'use client';

import { useQuery } from '@tanstack/react-query';
import Link from 'next/link';
import type { ReactElement } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { findingHref } from '@/components/browse/links';
import type { Finding } from '@/components/findings/finding';
import { FindingStatusBadge, PriorityBadge } from '@/components/status/badges';
import { List, ListRow } from '@/components/ui/list';
import { QueryState } from '@/components/ui/query-state';
import { Section } from '@/components/ui/section';
import { locationOf } from '@/server/domain/findings/finding';
import type { ReviewDetail } from './review-detail';

type ReviewLink = ReviewDetail['neighbours']['ofRun'][number];

export interface Comparison {
  earlier: ReviewLink;
  later: ReviewLink;
}

const GROUPS = [
  { kind: 'regressed', title: 'Regressed', description: 'Resolved before, and back again.' },
  { kind: 'new', title: 'New' },
  { kind: 'ongoing', title: 'Ongoing' },
  { kind: 'resolved', title: 'Resolved' },
  {
    kind: 'unchecked',
    title: 'No longer reported',
    description: 'Nothing has shown these to be fixed.',
  },
] as const;

/** A superseded review is compared with the one after it, any other with the one before. */
export function comparisonOf({
  review,
  neighbours: { previous, next },
}: ReviewDetail): Comparison | null {
  if (next) return { earlier: review, later: next };
  return previous && { earlier: previous, later: review };
}

function Named({ review }: { review: ReviewLink }): ReactElement {
  return (
    <>
      <Link href={`/reviews/${review.id}`} className="link">
        {review.key}
      </Link>{' '}
      at <code className="text-xs">{review.commit}</code>
    </>
  );
}

function Rows({ findings }: { findings: Finding[] }): ReactElement {
  return (
    <List>
      {findings.map((finding) => (
        <ListRow
          key={finding.id}
          href={findingHref(finding)}
          leading={<PriorityBadge priority={finding.priority} />}
          title={finding.title}
          meta={<span className="font-mono">{locationOf(finding)}</span>}
          trailing={<FindingStatusBadge status={finding.status} />}
        />
      ))}
    </List>
  );
}

export function ChangesTab({ earlier, later }: Comparison): ReactElement {
  const query = useQuery(
    useTRPC().browse.changes.queryOptions({ earlier: earlier.id, later: later.id }),
  );
  return (
    <QueryState query={query}>
      {(changes) => {
        const groups = GROUPS.filter(({ kind }) => changes[kind].length > 0);
        return (
          <div className="max-w-4xl space-y-6">
            <p className="wrap-anywhere text-muted">
              From <Named review={earlier} /> to <Named review={later} />.
              {groups.length === 0 && ' Neither has a finding.'}
            </p>
            {groups.map(({ kind, ...heading }) => (
              <Section key={kind} {...heading} count={changes[kind].length}>
                <Rows findings={changes[kind]} />
              </Section>
            ))}
          </div>
        );
      }}
    </QueryState>
  );
}
