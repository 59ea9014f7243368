import { FixpointError } from '@/server/domain/errors';
import { resolveRange, checkoutKey, topicKeyOf } from '@/server/git/ranges/resolve-range';
import { currentBranch, resolveCommit } from '@/server/git/refs';
import type { App } from '@/server/services/app';
import { addRepository } from '@/server/services/repositories/add-repository';
import { startReview } from '@/server/services/runs/start-review';
import { resolveConfig } from '@/server/services/settings/resolve-config';
import { takeOverAgentTasks } from '@/server/store/agent-gate/agent-tasks';
import type { Run } from '@/server/store/runs/runs';
import { latestRunOf, topicIdOf } from '@/server/store/topics/topics';
import { GATE } from './agent-work';
import { widenBase } from './widen-base';

interface Request {
  cwd: string;
  trigger: 'commit' | 'mcp';
  intent?: string;
  /** A commit that must be covered, though the branch may have moved on from it. */
  commit?: string;
}

/** Reviews the checked-out branch. Null where the settings ask for no such review. */
async function reviewBranch(app: App, request: Request): Promise<Run | null> {
  const { trigger, intent } = request;
  const { repository, checkout } = await addRepository(app, request.cwd);
  const uncommitted = trigger === 'mcp';
  const range = await resolveRange(checkout, { uncommitted });
  const { config } = await resolveConfig(app, { repository, base: range.base });
  if (!config.enabled || (trigger === 'commit' && !config.triggers.includes('commit'))) return null;

  const place = {
    repositoryId: repository.id,
    topicKey: await topicKeyOf(checkout, range),
    checkout,
  };
  const latest = await latestRunOf(app.db, topicIdOf(repository.id, place.topicKey));
  const parent = request.commit ? await resolveCommit(checkout, `${request.commit}^`) : null;
  const base = await widenBase(app, place, parent ? [range.base, parent] : [range.base]);
  const isRepeat = latest?.commit === range.head && latest.baseCommit === base;
  if (isRepeat && latest.state !== 'failed' && latest.state !== 'cancelled') return latest;

  const order = { source: checkout, base: base ?? undefined, uncommitted, trigger, intent };
  const run = await startReview(app, GATE, order);
  await takeOverAgentTasks(app.db, run);
  return run;
}

/** For the post-commit hook. A rebase commits on a detached HEAD, once for each of its steps. */
export async function reviewCommit(
  app: App,
  made: { cwd: string; commit: string },
): Promise<Run | null> {
  const { checkout } = await addRepository(app, made.cwd);
  if ((await currentBranch(checkout)) === null) return null;
  return reviewBranch(app, { ...made, trigger: 'commit' });
}

/** For an agent. It has no say in the base or the reviewers, so it cannot narrow its own review. */
export async function requestReview(
  app: App,
  order: { cwd: string; intent?: string },
): Promise<Run> {
  const run = await reviewBranch(app, { ...order, trigger: 'mcp' });
  if (run) return run;
  throw new FixpointError('conflict', 'Fixpoint is switched off here: enabled is false.');
}

export async function latestRun(app: App, cwd: string): Promise<Run> {
  const { repository, checkout } = await addRepository(app, cwd);
  const branch = await currentBranch(checkout);
  const latest = await latestRunOf(
    app.db,
    topicIdOf(repository.id, branch ?? checkoutKey(checkout)),
  );
  if (latest) return latest;
  throw new FixpointError(
    'not_found',
    `${branch ?? 'This detached HEAD'} has no run yet. Request a review, or name a run.`,
  );
}
