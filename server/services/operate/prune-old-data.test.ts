import { expect, it } from 'vitest';
import { daysAgo } from '@/server/platform/retention';
import { cancelRun } from '@/server/services/runs/cancel-run';
import { startReview } from '@/server/services/runs/start-review';
import { writeCache } from '@/server/store/reviews/cache';
import { appendEvents, eventsAfter } from '@/server/store/runs/events';
import { useApp, withEnv } from '@/testing/app';
import { faultyRepository } from '@/testing/faulty-repository';
import { pruneOldData } from './prune-old-data';

const app = useApp();

async function runOfAge(days: number, state: 'queued' | 'cancelled') {
  const { id: runId } = await startReview(app, 'test', { source: faultyRepository().path });
  const line = { kind: 'activity', actor: 'value', text: 'reading' } as const;
  const decision = { kind: 'decision', actor: 'ada', text: 'dismissed' } as const;
  await app.db.transaction((tx) => appendEvents(tx, runId, [line, decision, line, line]));
  await app.db.sql.attachment.create({ data: { runId, kind: 'sarif', name: 'a', text: '{}' } });
  if (state === 'cancelled') await cancelRun(app, 'test', { runId });
  await app.db.sql.runEvent.updateMany({ where: { runId }, data: { at: daysAgo(days) } });
  return app.db.sql.run.update({ where: { id: runId }, data: { stateSince: daysAgo(days) } });
}

it('removes only the old activity, attachments and cache, and renumbers nothing', async () => {
  const old = await runOfAge(91, 'cancelled');
  const others = [await runOfAge(89, 'cancelled'), await runOfAge(91, 'queued')];
  await writeCache(app.db, old.repositoryId, new Map([['old', 1]]));
  await app.db.sql.cacheEntry.updateMany({ data: { createdAt: daysAgo(91) } });
  await writeCache(app.db, old.repositoryId, new Map([['fresh', 1]]));
  const logs = () => Promise.all([old, ...others].map(({ id }) => eventsAfter(app.db, id, 0)));
  const [before = [], ...untouched] = await logs();

  expect(await pruneOldData(withEnv(app, { FIXPOINT_RETENTION_DAYS: 'forever' }))).toBeNull();
  const pruned = { days: 90, activityLines: 3, attachments: 1, cacheEntries: 1, logFiles: 0 };
  expect(await pruneOldData(app)).toEqual(pruned);

  const last = before.findLast(({ kind }) => kind === 'activity');
  const note = { ...last, actor: 'retention', text: 'Lines of activity removed for their age: 3' };
  const kept = before.filter((event) => event.kind !== 'activity' || event === last);
  expect(await logs()).toEqual([
    kept.map((event) => (event === last ? note : event)),
    ...untouched,
  ]);
  expect(await app.db.sql.cacheEntry.findMany()).toMatchObject([{ key: 'fresh' }]);
  expect(await app.db.sql.attachment.count({ where: { runId: { not: old.id } } })).toBe(2);
  expect(await pruneOldData(app)).toMatchObject({ activityLines: 0, attachments: 0 });
});
