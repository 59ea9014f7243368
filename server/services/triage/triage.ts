import { FixpointError } from '@/server/domain/errors';
import type { App } from '@/server/services/app';
import { underRunLock, type RunRef } from '@/server/services/runs/under-run-lock';
import type { Store } from '@/server/store/database/database';
import { findingsOfRun, type Finding } from '@/server/store/findings/findings';
import { createTasks, tasksOfRun, updateTasks, type Task } from '@/server/store/findings/tasks';
import { bumpReview, reviewsOfRun } from '@/server/store/reviews/reviews';
import { moveRun, recordDecision } from '@/server/store/runs/move-run';
import type { Run } from '@/server/store/runs/runs';

export interface TriageRequest extends RunRef {
  /** Database ids, or the keys of the findings' tasks, or `REVIEW-test-001/F-001`. */
  findings: string[];
}

export interface Triaged {
  finding: Finding;
  task: Task | undefined;
}

interface Decision {
  /** Completes "<actor> …", given the names of the findings. */
  describe: (names: string) => string;
  apply: (tx: Store, item: Triaged, run: Run) => Promise<void>;
}

const CLOSED_TO_TRIAGE = ['queued', 'reviewing', 'cancelled', 'superseded'];

async function lookUp(tx: Store, run: Run, names: string[]): Promise<Triaged[]> {
  const findings = await findingsOfRun(tx, run.id);
  const tasks = await tasksOfRun(tx, run.id);
  const reviews = await reviewsOfRun(tx, run.id);
  const taskOf = new Map(tasks.map((task) => [task.findingId, task]));
  const byName = new Map<string | undefined, Triaged>();
  for (const finding of findings) {
    const task = taskOf.get(finding.id);
    const review = reviews.find(({ id }) => id === finding.reviewId);
    const item = { finding, task };
    for (const name of [finding.id, task?.key, `${review?.key}/${finding.key}`]) {
      byName.set(name, item);
    }
  }
  const items = names.map((name) => {
    const item = byName.get(name);
    if (item) return item;
    throw new FixpointError(
      'not_found',
      `Run ${run.id} has no finding "${name}". Name one as TASK-101 or REVIEW-test-001/F-001.`,
    );
  });
  return [...new Set(items)];
}

/** A run waits for approval exactly while it has a pending task. */
async function settle(tx: Store, run: Run, actor: string): Promise<void> {
  const tasks = await tasksOfRun(tx, run.id);
  const pending = tasks.some((task) => task.status === 'pending');
  // The gate escalates an agent's work with no task approved.
  const unapproved = run.state === 'escalated' && !tasks.some((t) => t.status === 'in_progress');
  if ((run.state === 'awaiting_approval' || unapproved) && !pending) {
    await moveRun(tx, run, { transition: 'dismiss_all', actor });
  } else if (run.state === 'complete' && pending) {
    await moveRun(tx, run, { transition: 'reopen', actor });
  }
}

/** Gives a finding a pending task, or takes its pending task away. */
export async function setBlocking(tx: Store, item: Triaged, blocking: boolean): Promise<void> {
  if (item.task) {
    await updateTasks(tx, [item.task], { status: blocking ? 'pending' : 'cancelled' });
  } else if (blocking) {
    await createTasks(tx, [item.finding]);
    await bumpReview(tx, item.finding.reviewId, {
      bump: 'minor',
      reason: `Task made for ${item.finding.key}`,
    });
  }
}

/** Applies a person's decision to some findings, and moves the run if that settles it. */
export function triage(
  app: App,
  actor: string,
  request: TriageRequest,
  decision: Decision,
): Promise<Run> {
  return underRunLock(app, request, async (tx, run) => {
    if (run.supersededById || CLOSED_TO_TRIAGE.includes(run.state)) {
      const why = run.supersededById
        ? `was followed by run ${run.supersededById}`
        : `is ${run.state}`;
      throw new FixpointError(
        'conflict',
        `Run ${run.id} ${why}, so its findings cannot be changed.`,
      );
    }
    const items = await lookUp(tx, run, request.findings);
    for (const item of items) {
      const { finding, task } = item;
      if (task?.status === 'in_progress' || finding.status === 'resolved') {
        const state = finding.status === 'resolved' ? 'already resolved' : 'being fixed';
        throw new FixpointError('conflict', `"${finding.title}" is ${state}. Nothing was changed.`);
      }
      await decision.apply(tx, item, run);
    }
    const names = items.map(({ finding }) => `"${finding.title}"`).join(', ');
    await settle(
      tx,
      await recordDecision(tx, run, { actor, text: decision.describe(names) }),
      actor,
    );
  });
}
