import { compareNumbered } from '@/server/domain/words';
import { comparePriority, type Priority } from './priority';

export interface AssignableTask {
  id: string;
  priority: Priority;
  files: string[];
}

/** The most serious first, then by id. */
export function compareTasks(a: AssignableTask, b: AssignableTask): number {
  return comparePriority(a.priority, b.priority) || compareNumbered(a.id, b.id);
}

/**
 * Tasks that share a file, directly or through other tasks, form one group and run in its order.
 * No two groups share a file, so groups can run side by side.
 */
export function groupTasks<T extends AssignableTask>(tasks: T[]): T[][] {
  const tasksOfFile = tasksByFile(tasks);
  const grouped = new Set<T>();
  const groups: T[][] = [];
  for (const first of tasks.toSorted(compareTasks)) {
    if (grouped.has(first)) continue;
    const group = new Set([first]);
    // Iterating a Set also visits what is added on the way.
    for (const task of group) {
      grouped.add(task);
      for (const file of task.files) {
        tasksOfFile.get(file)?.forEach((neighbour) => group.add(neighbour));
        tasksOfFile.delete(file);
      }
    }
    groups.push([...group].sort(compareTasks));
  }
  return groups;
}

/** Each file's tasks, in the order they run. */
export function tasksByFile<T extends AssignableTask>(tasks: T[]): Map<string, T[]> {
  const byFile = new Map<string, T[]>();
  for (const task of tasks.toSorted(compareTasks)) {
    for (const file of new Set(task.files)) {
      const sharing = byFile.get(file) ?? [];
      sharing.push(task);
      byFile.set(file, sharing);
    }
  }
  return byFile;
}
