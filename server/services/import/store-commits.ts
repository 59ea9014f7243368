import type { App } from '@/server/services/app';
import { lockRepository } from '@/server/store/repositories';
import type { Run } from '@/server/store/runs/runs';
import { describeRun } from './describe-run';
import { namesOf, type ImportLog } from './import-log';
import type { CommitPlan } from './plan-commits';
import { settleRuns } from './settle-runs';
import { newCommits, storeNewCommits } from './store-new-commits';
import { storeReview, type Importing } from './store-review';

function storeFileByFile(app: App, importing: Importing): Promise<Run[]> {
  const { plan, actor, log } = importing;
  return app.db.transaction(async (tx) => {
    await lockRepository(tx, plan.repository.id);
    const changed = new Map<string, Run>();
    for (const file of plan.files) {
      await log.attempt([file.name], async () => {
        const run = await storeReview(tx, importing, file);
        if (run) changed.set(run.id, run);
      });
    }
    const runs = [...changed.values()];
    for (const run of runs) await describeRun(tx, run, actor);
    await settleRuns(tx, runs, actor);
    return runs;
  });
}

/**
 * Stores a batch's new commits together. Each of the others may be refused, and so has a
 * transaction of its own. Returns the runs that changed.
 */
export async function storeCommits(
  app: App,
  batch: CommitPlan[],
  { actor, log }: { actor: string; log: ImportLog },
): Promise<Run[]> {
  const repositoryId = batch[0]?.repository.id;
  if (!repositoryId) return [];
  const { fresh, runs } = await app.db.transaction(async (tx) => {
    await lockRepository(tx, repositoryId);
    const plans = await newCommits(tx, repositoryId, batch);
    return { fresh: plans, runs: await storeNewCommits(tx, plans, { actor, log }) };
  });
  for (const plan of batch.filter((candidate) => !fresh.includes(candidate))) {
    await log.attempt(namesOf(plan.files), async () => {
      runs.push(...(await storeFileByFile(app, { plan, actor, log })));
    });
  }
  return runs;
}
