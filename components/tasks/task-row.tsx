import type { ReactElement } from 'react';
import type { Outputs } from '@/components/api/trpc';
import { Place } from '@/components/browse/place';
import { PriorityBadge, TaskStatusBadge } from '@/components/status/badges';
import { ListRow } from '@/components/ui/list';
import { RelativeTime } from '@/components/ui/relative-time';

export function TaskRow({
  task,
}: {
  task: Outputs['browse']['tasks']['rows'][number];
}): ReactElement {
  const { priority, branch, topicId, file } = task.finding;
  return (
    <ListRow
      href={`/tasks/${task.id}`}
      leading={<PriorityBadge priority={priority} />}
      title={task.subject}
      meta={
        <>
          <span>{task.key}</span>
          <Place repository={task.repository.name} branch={branch} topicId={topicId} />
          {file && <span className="font-mono">{file}</span>}
        </>
      }
      trailing={
        <>
          <TaskStatusBadge status={task.status} />
          <span className="sm:w-14 sm:text-right">
            <RelativeTime at={task.createdAt} />
          </span>
        </>
      }
    />
  );
}
