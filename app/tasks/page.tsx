'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ListChecks } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { FilterBar } from '@/components/browse/filter-bar';
import { FindingFilters } from '@/components/browse/finding-filters';
import { useListFilters } from '@/components/browse/list-url';
import { NothingYet } from '@/components/browse/nothing-yet';
import { PagedList } from '@/components/browse/paged-list';
import { TaskRow } from '@/components/tasks/task-row';
import { PageHeader } from '@/components/ui/page-header';
import { TASK_STATUSES } from '@/server/domain/findings/task';
import { taskListSchema } from '@/server/domain/list-filters';

export default function TasksPage(): ReactElement {
  const filters = useListFilters(taskListSchema);
  const query = useQuery(
    useTRPC().browse.tasks.queryOptions(filters, { placeholderData: keepPreviousData }),
  );
  const empty = (
    <NothingYet icon={ListChecks} title="No tasks">
      A finding that is serious and certain enough becomes a task, and is listed here.
    </NothingYet>
  );
  return (
    <>
      <PageHeader title="Tasks" />
      <FilterBar search="Search tasks" schema={taskListSchema}>
        <FindingFilters statuses={TASK_STATUSES} />
      </FilterBar>
      <PagedList noun="task" query={query} empty={empty}>
        {(task) => <TaskRow task={task} />}
      </PagedList>
    </>
  );
}
