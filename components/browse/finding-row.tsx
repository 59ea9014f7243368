import type { ReactElement } from 'react';
import type { Outputs } from '@/components/api/trpc';
import { ShownBadge } from '@/components/findings/demonstration-view';
import { FindingStatusBadge, PriorityBadge } from '@/components/status/badges';
import { humanise } from '@/components/status/format';
import { Badge } from '@/components/ui/badge';
import { ListRow } from '@/components/ui/list';
import { RelativeTime } from '@/components/ui/relative-time';
import { findingHref } from './links';
import { Place } from './place';

export function FindingRow({
  finding,
}: {
  finding: Outputs['browse']['findings']['rows'][number];
}): ReactElement {
  const { file, firstLine } = finding;
  return (
    <ListRow
      href={findingHref(finding)}
      leading={<PriorityBadge priority={finding.priority} />}
      title={finding.title}
      meta={
        <>
          <Place
            repository={finding.repository.name}
            branch={finding.branch}
            topicId={finding.topicId}
          />
          {file && <span className="font-mono">{firstLine ? `${file}:${firstLine}` : file}</span>}
          <span>{humanise(finding.category)}</span>
          <span>{finding.confidence}% confidence</span>
        </>
      }
      trailing={
        <>
          {finding.isShown && <ShownBadge />}
          {finding.superseded && <Badge>Earlier review</Badge>}
          <FindingStatusBadge status={finding.status} />
          <span className="sm:w-14 sm:text-right">
            <RelativeTime at={finding.createdAt} />
          </span>
        </>
      }
    />
  );
}
