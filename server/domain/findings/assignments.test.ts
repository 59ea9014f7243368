import { expect, it } from 'vitest';
import { groupTasks, type AssignableTask } from './assignments';

const ids = (tasks: AssignableTask[]) => groupTasks(tasks).map((group) => group.map((t) => t.id));

it('orders the tasks of one file by priority, then by the number in their id', () => {
  expect(
    ids([
      { id: 'TASK-1000', priority: 'P1', files: ['a.ts'] },
      { id: 'TASK-999', priority: 'P1', files: ['a.ts'] },
      { id: 'TASK-1001', priority: 'P0', files: ['a.ts'] },
    ]),
  ).toEqual([['TASK-1001', 'TASK-999', 'TASK-1000']]);
});

it('joins tasks that are linked through a third, and keeps the others apart', () => {
  expect(
    ids([
      { id: 'TASK-101', priority: 'P1', files: ['a.ts'] },
      { id: 'TASK-102', priority: 'P1', files: ['b.ts'] },
      { id: 'TASK-103', priority: 'P1', files: ['a.ts', 'b.ts'] },
      { id: 'TASK-104', priority: 'P0', files: ['c.ts'] },
      { id: 'TASK-105', priority: 'P1', files: [] },
      { id: 'TASK-106', priority: 'P1', files: [] },
    ]),
  ).toEqual([['TASK-104'], ['TASK-101', 'TASK-102', 'TASK-103'], ['TASK-105'], ['TASK-106']]);
});
