import type { ReactElement } from 'react';
import { ShownBadge } from '@/components/findings/demonstration-view';
import { FindingStatusBadge, PriorityBadge } from '@/components/status/badges';
import { humanise } from '@/components/status/format';
import { Badge } from '@/components/ui/badge';
import { Checkbox } from '@/components/ui/checkbox';
import { withoutCodeSpans } from '@/components/ui/code-spans';
import { ListRow } from '@/components/ui/list';
import { RelativeTime } from '@/components/ui/relative-time';
import { findingHref } from './links';
import { Place } from './place';
import type { ListedFinding, Selection } from './selection/use-selection';

interface FindingRowProps {
  finding: ListedFinding;
  selection: Selection;
}

export function FindingRow({ finding, selection }: FindingRowProps): ReactElement {
  const { file, firstLine, task } = finding;
  return (
    <ListRow
      href={findingHref(finding)}
      leading={
        <>
          {selection.offered.length > 0 && (
            <Checkbox
              aria-label={`Select “${withoutCodeSpans(finding.title)}”`}
              className="relative z-10 -my-2.5 -ml-4 cursor-pointer py-2.5 pr-3 pl-4 has-disabled:invisible [&>input]:mt-0"
              disabled={!selection.offered.includes(finding)}
              checked={selection.chosen.includes(finding)}
              onChange={() => selection.toggle(finding)}
            />
          )}
          <PriorityBadge priority={finding.priority} />
        </>
      }
      title={finding.title}
      meta={
        <>
          {task && task.status !== 'cancelled' && <span>{task.key}</span>}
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
