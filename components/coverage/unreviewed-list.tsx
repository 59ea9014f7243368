import Link from 'next/link';
import type { ReactElement } from 'react';
import type { Outputs } from '@/components/api/trpc';
import { Badge } from '@/components/ui/badge';
import { CodeSpans } from '@/components/ui/code-spans';
import { List } from '@/components/ui/list';
import { RelativeTime } from '@/components/ui/relative-time';
import { count } from '@/server/domain/words';

type UnreviewedTask = Outputs['gate']['coverage']['listed'][number];

function UnreviewedRow({
  title,
  repository,
  finishedAt,
  reason,
  run,
}: UnreviewedTask): ReactElement {
  return (
    <li className="px-4 py-2.5 wrap-anywhere">
      <div className="flex items-start justify-between gap-4">
        {run ? (
          <Link href={`/runs/${run.id}`} prefetch={false} className="font-medium hover:underline">
            <CodeSpans>{title}</CodeSpans>
          </Link>
        ) : (
          <span className="font-medium">
            <CodeSpans>{title}</CodeSpans>
          </span>
        )}
        <Badge tone="warning">Not reviewed</Badge>
      </div>
      <p className="line-clamp-3 text-muted">{reason}</p>
      <p className="mt-0.5 flex flex-wrap gap-x-3 text-xs text-muted">
        {repository && <span>{repository}</span>}
        {run && <span className="font-mono">{run.branch}</span>}
        <RelativeTime at={finishedAt} />
      </p>
    </li>
  );
}

export function UnreviewedList({
  tasks,
  total,
}: {
  tasks: UnreviewedTask[];
  total: number;
}): ReactElement {
  return (
    <>
      <List aria-label="Tasks that were not reviewed">
        {tasks.map((task) => (
          <UnreviewedRow key={task.id} {...task} />
        ))}
      </List>
      {total > tasks.length && (
        <p className="text-muted">And {count(total - tasks.length, 'older task')}.</p>
      )}
    </>
  );
}
