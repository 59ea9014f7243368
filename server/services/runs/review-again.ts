import { existsSync } from 'node:fs';
import { FixpointError } from '@/server/domain/errors';
import { locateRepository } from '@/server/git/checkouts/locate-repository';
import {
  CHECKOUT_KEY,
  detachedName,
  resolveRange,
  topicKeyOf,
  type RangeRequest,
} from '@/server/git/ranges/resolve-range';
import { currentBranch } from '@/server/git/refs';
import type { App } from '@/server/services/app';
import { addRepository, isAlreadyAdded } from '@/server/services/repositories/add-repository';
import { repositoryWithUrl } from '@/server/services/repositories/find-repository';
import { baseToCover, fixAtStake } from '@/server/services/topics/follow-on';
import { reviewPull } from '@/server/services/pull-requests/review-pull';
import { pullOfRun } from '@/server/store/pull-requests/pull-requests';
import { getRepository, repositoryAt } from '@/server/store/repositories';
import { getRun, type Run } from '@/server/store/runs/runs';
import { getTopic, latestRunOf, topicIdOf } from '@/server/store/topics/topics';
import { startReview, type ReviewOrder } from './start-review';

/** How to name to git what a run's topic stands at now. */
async function whereTopicIs(run: Run, key: string, checkout: string): Promise<RangeRequest> {
  const isCheckedOut =
    key.startsWith(CHECKOUT_KEY) || (await currentBranch(checkout)) === run.branch;
  if (isCheckedOut) return { uncommitted: run.uncommitted };
  return { head: run.branch === detachedName(run.commit) ? run.commit : run.branch };
}

/** Reviews a run's topic as it stands now, with every reviewer, over all that the run covered. */
export async function reviewAgain(app: App, actor: string, runId: string): Promise<Run> {
  const run = await getRun(app.db, runId);
  if (await pullOfRun(app.db, run)) return reviewPull(app, actor, run.topicId);
  const [topic, known] = await Promise.all([
    getTopic(app.db, run.topicId),
    getRepository(app.db, run.repositoryId),
  ]);
  const { checkout } = await addRepository(
    app,
    existsSync(run.checkout) ? run.checkout : known.path,
  );
  const request = await whereTopicIs(run, topic.key, checkout);
  const range = await resolveRange(checkout, { ...request, base: request.head ?? 'HEAD' });
  if ((await topicKeyOf(checkout, range)) !== topic.key) {
    const message = `${run.checkout} is no longer the detached checkout that was reviewed. Start a new review of the branch that has its work.`;
    throw new FixpointError('conflict', message);
  }
  const base = await baseToCover(checkout, run, range.head);
  return startReview(app, actor, {
    ...request,
    source: checkout,
    base: base ?? undefined,
    config: run.commandLineConfig,
    intent: run.intent ?? undefined,
    prNumber: run.prNumber ?? undefined,
  });
}

/** What a person should know before they order this review, or null. Nothing is changed. */
export async function warnBeforeReview(
  app: App,
  order: Pick<ReviewOrder, 'source' | 'head'>,
): Promise<string | null> {
  if (!(await isAlreadyAdded(app, order.source))) return null;
  const folder = (await repositoryWithUrl(app, order.source))?.path ?? order.source;
  try {
    const { gitDir, checkout } = await locateRepository(folder);
    const repository = await repositoryAt(app.db, gitDir);
    if (!repository) return null;
    const range = await resolveRange(checkout, { head: order.head, base: order.head ?? 'HEAD' });
    return fixAtStake(
      await latestRunOf(app.db, topicIdOf(repository.id, await topicKeyOf(checkout, range))),
    );
  } catch (error) {
    // The order itself will be refused, and say why.
    if (error instanceof FixpointError) return null;
    throw error;
  }
}
