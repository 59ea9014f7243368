import { groupTasks, tasksByFile } from '@/server/domain/findings/assignments';
import { jsonFile } from '@/server/formats/stable-json';
import { tasksOf, type BranchState, type BranchTask } from './branch-state';

const idsOf = (tasks: BranchTask[]): string[] => tasks.map((task) => task.id);

/** Which fix agent takes which of the tasks that are still open. */
export function writeAssignments(state: BranchState): string {
  const tasks = tasksOf(state).filter(({ isOpen }) => isOpen);
  const groups = groupTasks(tasks);
  const byFile = [...tasksByFile(tasks)];
  const shared = byFile.filter(([, sharing]) => sharing.length > 1);
  return jsonFile({
    branch: state.branch,
    generated: state.generated,
    assignments: Object.fromEntries(
      groups.map((group, index) => [`fix-agent-${index + 1}`, assignment(group)]),
    ),
    serialized: Object.fromEntries(
      shared.map(([file, sharing]) => [
        file,
        {
          tasks: idsOf(sharing),
          order: idsOf(sharing),
          reason: 'These tasks change the same file, so they run by priority, then by id.',
        },
      ]),
    ),
    conflicts: shared.map(([file, sharing]) => ({
      file,
      tasks: idsOf(sharing),
      resolution: 'serialized',
    })),
    parallel_groups: groups.map((group, index) => ({
      group: index + 1,
      tasks: idsOf(group),
      can_start_immediately: true,
    })),
    stats: {
      total_tasks: tasks.length,
      total_files: byFile.length,
      agents: groups.length,
      conflicts: shared.length,
    },
  });
}

function assignment(group: BranchTask[]): object {
  return {
    domain: [...new Set(group.map(({ review }) => review.review_type))].join(', '),
    files: [...new Set(group.flatMap((task) => task.files))],
    tasks: idsOf(group),
  };
}
