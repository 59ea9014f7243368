import { describe, expect, it } from 'vitest';
import { tryOpenApp } from '@/server/services/open-app';
import { startReview } from '@/server/services/runs/start-review';
import { readCache, writeCache } from '@/server/store/reviews/cache';
import { appendEvents, eventsAfter } from '@/server/store/runs/events';
import { moveRun } from '@/server/store/runs/move-run';
import { getRun, lockRun } from '@/server/store/runs/runs';
import { enqueueStep, requeueIdleSteps, unfinishedStep } from '@/server/store/runs/steps';
import { openTestApp, newPostgresDatabase, useApp } from '@/testing/app';
import { faultyRepository } from '@/testing/faulty-repository';
import { tempFolder } from '@/testing/temp-folder';

describe('the database', () => {
  const app = useApp();
  const newRun = () => startReview(app, 'test', { source: faultyRepository().path });

  it('commits a transition, its event and its job together or not at all', async () => {
    const { id } = await newRun();
    await app.db.queue.take(100);
    const broken = app.db.transaction(async (tx) => {
      await moveRun(tx, await lockRun(tx, id), { transition: 'start_review', actor: 'test' });
      await enqueueStep(tx, { runId: id, kind: 'fix', actor: 'test' });
      throw new Error('power cut');
    });
    await expect(broken).rejects.toThrow('power cut');

    expect((await getRun(app.db, id)).state).toBe('queued');
    expect(await eventsAfter(app.db, id, 1)).toEqual([]);
    expect(await app.db.queue.take(100)).toEqual([]);
  });

  it('queues lost steps again, the oldest first', async () => {
    const runs = [await newRun(), await newRun()];
    const [first, backdated] = await Promise.all(runs.map(({ id }) => unfinishedStep(app.db, id)));
    await app.db.sql.step.update({ where: { id: backdated.id }, data: { createdAt: new Date(0) } });
    await app.db.queue.take(100);
    await requeueIdleSteps(app.db);

    expect(await app.db.queue.take(1)).toEqual([backdated.id]);
    expect(await app.db.queue.take(100)).toContain(first.id);
  });

  it('numbers the events of concurrent writers without gaps', async () => {
    const { id } = await newRun();
    const line = { kind: 'activity', actor: 'test', text: 'line' } as const;
    await Promise.all(
      Array.from({ length: 20 }, () =>
        app.db.transaction((tx) => appendEvents(tx, id, [line, line])),
      ),
    );
    const numbers = (await eventsAfter(app.db, id, 0)).map(({ number }) => number);
    expect(numbers).toEqual(Array.from({ length: 41 }, (_, index) => index + 1));
  });

  it('stores text that Postgres would refuse', async () => {
    const { id, repositoryId } = await newRun();
    const text = 'nul \0, half \ud83d, whole 😀';
    await app.db.transaction((tx) =>
      appendEvents(tx, id, [{ kind: 'activity', actor: 't', text }]),
    );
    await writeCache(app.db, repositoryId, new Map([['key', { text }]]));

    const stored = 'nul \ufffd, half \ufffd, whole 😀';
    expect((await eventsAfter(app.db, id, 1))[0]?.text).toBe(stored);
    expect(await readCache(app.db, repositoryId, ['key', 'other'])).toEqual(
      new Map([['key', { text: stored }]]),
    );
  });

  it('goes on, and still hears of changes, after a query fails', async () => {
    await expect(app.db.sql.$queryRaw`SELECT nonsense`).rejects.toThrow();
    const heard: string[] = [];
    const stop = app.db.changes.subscribe(({ runId }) => heard.push(runId));
    const { id } = await newRun();
    await expect.poll(() => heard, { timeout: 30_000 }).toContain(id);
    stop();
  });
});

describe('opening the database', () => {
  it('refuses data from a newer version', async () => {
    const app = await openTestApp();
    await app.db.sql.$executeRaw`
      INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at)
      VALUES ('x', 'x', '9999_future', now())`;
    await app.close();
    await expect(tryOpenApp(app.env, { echoLog: false })).rejects.toThrow(
      /migration 9999_future, from a newer Fixpoint.*Nothing was changed/,
    );
  });

  it('never opens the embedded one twice', { tags: 'embedded' }, async () => {
    const app = await openTestApp();
    expect(await tryOpenApp(app.env, { echoLog: false })).toBeNull();
    await app.close();
  });

  it('migrates once when several processes start together', { tags: 'postgres' }, async () => {
    const env = { FIXPOINT_HOME: tempFolder(), DATABASE_URL: await newPostgresDatabase() };
    const apps = await Promise.all([1, 2, 3, 4].map(() => tryOpenApp(env, { echoLog: false })));
    const repeats = await apps[0]!.db.sql.$queryRaw`
      SELECT migration_name FROM _prisma_migrations GROUP BY 1 HAVING count(*) > 1`;
    await Promise.all(apps.map((app) => app!.close()));
    expect(repeats).toEqual([]);
  });
});
