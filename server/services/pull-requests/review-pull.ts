import { FixpointError } from '@/server/domain/errors';
import type { PullFacts } from '@/server/domain/pull-requests/pull-request';
import { AWAITING_MAINTAINER } from '@/server/domain/pull-requests/standing';
import type { ConfigLayer } from '@/server/domain/settings/config';
import { connectForge } from '@/server/forges/connect-forge';
import type { Forge } from '@/server/forges/forge';
import { pullRequestAt } from '@/server/forges/sites';
import type { App } from '@/server/services/app';
import { addRepository } from '@/server/services/repositories/add-repository';
import { requireReadable } from '@/server/services/runs/start-review';
import { connectionTo } from '@/server/store/pull-requests/connections';
import { listDeliveries } from '@/server/store/deliveries';
import { unfinishedStep } from '@/server/store/runs/steps';
import { latestRunOf } from '@/server/store/topics/topics';
import {
  findPull,
  queueSync,
  refOf,
  savePull,
  syncKeyOf,
  updatePull,
} from '@/server/store/pull-requests/pull-requests';
import { getRepository, type Repository } from '@/server/store/repositories';
import type { Run } from '@/server/store/runs/runs';
import { startPullReview, type PullOrder } from './start-pull-review';

interface UrlOrder extends PullOrder {
  url: string;
  post: boolean;
  config?: ConfigLayer;
  /** Whether the caller may have a project cloned that no admin has connected. */
  mayAdd: boolean;
}

/** Finds the repository that holds a pull request, and clones its project where none is connected. */
export async function locatePull(
  app: App,
  url: string,
  mayAdd: boolean,
): Promise<{ forge: Forge; facts: PullFacts; repository: Repository }> {
  const named = pullRequestAt(url, app.env);
  const connection = await connectionTo(app.db, named.project);
  if (!connection && !mayAdd) {
    const message = `No repository is connected to ${named.project.path}. Ask an admin to connect one.`;
    throw new FixpointError('forbidden', message);
  }
  const forge = await connectForge(connection?.project ?? named.project, app.env);
  const facts = await forge.getPull(named.number);
  const repository = connection
    ? await getRepository(app.db, connection.repositoryId)
    : (await addRepository(app, (await forge.gitAccess()).url)).repository;
  return { forge, facts, repository };
}

/** Reviews the pull request at an address. The run is null where that must wait for a maintainer. */
export async function reviewPullAt(
  app: App,
  actor: string,
  { url, post, mayAdd, config = {}, ...order }: UrlOrder,
): Promise<{ topicId: string; run: Run | null }> {
  await requireReadable(order.attachments);
  const { forge, facts, repository } = await locatePull(app, url, mayAdd);
  const pull = await savePull(
    app.db,
    { repositoryId: repository.id, project: forge.project },
    facts,
    { posts: post, config },
  );
  const run = await startPullReview(app, actor, { forge, pull }, order);
  if (!run) {
    await app.db.transaction(async (tx) => {
      await updatePull(tx, pull.topicId, {
        notice: AWAITING_MAINTAINER,
        restingAt: facts.headCommit,
      });
      await queueSync(tx, refOf(pull));
    });
  }
  return { topicId: pull.topicId, run };
}

/** Reviews a known pull request as it stands now, on a person's word. */
export async function reviewPull(app: App, actor: string, topicId: string): Promise<Run> {
  const known = await findPull(app.db, topicId);
  if (!known) throw new FixpointError('not_found', `There is no pull request "${topicId}".`);
  const forge = await connectForge(known.project, app.env);
  const pull = await savePull(app.db, known, await forge.getPull(known.facts.number));
  return (await startPullReview(app, actor, { forge, pull }, { isAsked: true })) as Run;
}

export interface PullProgress {
  /** Its latest run. Where that does not speak for the head, `notice` says why. */
  runId: string | null;
  notice: string | null;
  /** Whether anything is still to be done or said without a person. */
  isBusy: boolean;
  /** Why what is to be said has not been. */
  problem: string | null;
}

export async function pullProgress(app: App, topicId: string): Promise<PullProgress> {
  // In this order, because the end of a step queues a delivery, and a delivery may queue a step.
  const before = await listDeliveries(app.db, { key: syncKeyOf(topicId) });
  const [pull, run] = await Promise.all([findPull(app.db, topicId), latestRunOf(app.db, topicId)]);
  const step = run && (await unfinishedStep(app.db, run.id));
  const [unsent] = [...(await listDeliveries(app.db, { key: syncKeyOf(topicId) })), ...before];
  return {
    runId: run?.id ?? null,
    notice: pull?.notice?.description ?? null,
    isBusy: Boolean(step ?? unsent),
    problem: unsent?.problem ?? null,
  };
}
