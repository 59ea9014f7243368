import pLimit from 'p-limit';
import { FixpointError } from '@/server/domain/errors';
import { requireReportSize, type Attachment } from '@/server/domain/reviews/attachment';
import { REVIEW_TYPES, type ReviewType } from '@/server/domain/reviews/review-type';
import type { ConfigLayer } from '@/server/domain/settings/config';
import { shortCommit } from '@/server/domain/words';
import { checkReport } from '@/server/formats/check-report.aside';
import { bytesIn } from '@/server/formats/packed-report';
import { maskSecrets } from '@/server/formats/secrets';
import { listChanges } from '@/server/git/changes/list-changes';
import {
  resolveRange,
  topicKeyOf,
  type Range,
  type RangeRequest,
} from '@/server/git/ranges/resolve-range';
import { commitMessages } from '@/server/git/refs';
import type { App } from '@/server/services/app';
import { addRepository, type AddedRepository } from '@/server/services/repositories/add-repository';
import { twinNotices } from '@/server/services/repositories/find-repository';
import { resolveConfig } from '@/server/services/settings/resolve-config';
import { baseAfterUnreviewed, noticesOnFollowing } from '@/server/services/topics/follow-on';
import { takeOverTopic } from '@/server/services/topics/take-over';
import type { Store } from '@/server/store/database/database';
import { lockRepository } from '@/server/store/repositories';
import { withAttachments } from '@/server/store/runs/attachments';
import { appendEvents, triggeredEvent, type NewEvent } from '@/server/store/runs/events';
import { insertRun, type Run, type NewRun } from '@/server/store/runs/runs';
import { enqueueStep } from '@/server/store/runs/steps';
import { latestRunOf, saveTopic, topicIdOf } from '@/server/store/topics/topics';
import { keepCommits } from './keep-commits';

export interface ReviewOrder extends RangeRequest {
  /** A folder of the repository. */
  source: string;
  reviewers?: ReviewType[];
  config?: ConfigLayer;
  attachments?: Attachment[];
  intent?: string;
  prNumber?: number;
  /** What asked for the review, if not a person. */
  trigger?: string;
}

/** Taken all at once, a burst of orders would move in step, and none be queued until the last. */
const inTurn = pLimit(4);

async function requireChanges(checkout: string, range: Range): Promise<string[]> {
  const files = await listChanges(checkout, range);
  if (files.length > 0) return files.map(({ path }) => path);
  const base = range.base ? shortCommit(range.base) : 'an empty repository';
  throw new FixpointError(
    'bad_input',
    `There is nothing to review: ${range.branch} does not differ from ${base}. ` +
      'Choose another base, or review uncommitted work (--uncommitted).',
  );
}

async function titleOf(checkout: string, range: Range): Promise<string> {
  const [message = ''] = (await commitMessages(checkout, range)).slice(-1);
  return maskSecrets(message.split('\n')[0] || range.branch);
}

/** Stores a run, has it take over its topic, and queues its review. */
export async function queueRun(
  tx: Store,
  fields: Omit<NewRun, 'state'>,
  { actor, events = [] }: { actor: string; events?: NewEvent[] },
): Promise<Run> {
  const queued = await insertRun(tx, { ...fields, state: 'queued' });
  await appendEvents(tx, queued.id, [
    { kind: 'transition', actor, text: 'review requested', fromState: null, toState: 'queued' },
    ...events,
  ]);
  await takeOverTopic(tx, queued, actor);
  await enqueueStep(tx, { runId: queued.id, kind: 'review', actor });
  return queued;
}

async function orderRun(
  app: App,
  actor: string,
  { repository, checkout, ...order }: ReviewOrder & AddedRepository,
): Promise<Run> {
  const { attachments = [], config: commandLine = {}, trigger = 'manual' } = order;
  const asked = await resolveRange(checkout, order);
  const topicKey = await topicKeyOf(checkout, asked);
  const latest = await latestRunOf(app.db, topicIdOf(repository.id, topicKey));
  const range = order.base
    ? asked
    : { ...asked, base: await baseAfterUnreviewed(checkout, latest, asked) };
  const [resolved, title, files, notices, ofTwin] = await Promise.all([
    resolveConfig(app, { repository, base: range.base, commandLine }),
    titleOf(checkout, range),
    requireChanges(checkout, range),
    noticesOnFollowing(checkout, latest, range),
    twinNotices(app, repository),
  ]);

  const run = await withAttachments(app.db, attachments, async (tx) => {
    await lockRepository(tx, repository.id);
    const fields = {
      repositoryId: repository.id,
      topicId: await saveTopic(tx, repository.id, topicKey),
      title,
      trigger,
      intent: order.intent,
      prNumber: order.prNumber,
      branch: range.branch,
      onBranch: range.onBranch,
      checkout,
      baseCommit: range.base,
      commit: range.head,
      uncommitted: range.uncommitted,
      reviewers: REVIEW_TYPES.filter((type) => order.reviewers?.includes(type) ?? true),
      settings: resolved.config,
      commandLineConfig: commandLine,
      warnings: [...ofTwin, ...resolved.warnings, ...notices],
    };
    const events = order.trigger ? [triggeredEvent({ trigger, sessionId: null }, files)] : [];
    return queueRun(tx, fields, { actor, events });
  });
  await keepCommits(app, run);
  app.log.info({ runId: run.id, branch: run.branch, commit: run.commit }, 'review queued');
  return run;
}

export async function requireReadable(attachments: Attachment[] = []): Promise<void> {
  for (const report of attachments) {
    const bytes = bytesIn(report);
    requireReportSize(report.kind, report.name, bytes);
    await checkReport(report, { bytes });
  }
}

/** Refuses bad input before anything is stored, then queues the run. */
export async function startReview(app: App, actor: string, order: ReviewOrder): Promise<Run> {
  await requireReadable(order.attachments);
  const added = await addRepository(app, order.source);
  return inTurn(() => orderRun(app, actor, { ...order, ...added }));
}
