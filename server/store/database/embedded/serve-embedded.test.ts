import fs, { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import { localContext } from '@/server/api/local-context';
import { appRouter } from '@/server/api/router';
import { logFile } from '@/server/platform/log-file';
import { isHealthy } from '@/server/services/app';
import { tryOpenApp } from '@/server/services/open-app';
import { trimDatabaseLog } from '@/server/services/operate/prune-old-data';
import { startReview } from '@/server/services/runs/start-review';
import type { RunChange } from '@/server/store/database/changes';
import { outlastRestart } from '@/server/store/database/outlast-restart';
import { getRun } from '@/server/store/runs/runs';
import { faultyRepository } from '@/testing/faulty-repository';
import { tempFolder } from '@/testing/temp-folder';

async function openEmbedded() {
  const env = { ...process.env, DATABASE_URL: undefined, FIXPOINT_HOME: tempFolder() };
  const app = (await tryOpenApp(env, { echoLog: false }))!;
  onTestFinished(() => app.close());
  return app;
}

it('stops when it cannot write its log, says so, and comes back with all that it had', async () => {
  const app = await openEmbedded();
  const api = appRouter.createCaller(localContext(app));
  const { id } = await startReview(app, 'test', { source: faultyRepository().path });

  // Postgres makes each new file of its log under this name. A full disk takes the same path.
  const obstacle = join(app.home, 'database/pg_wal/xlogtemp.42');
  mkdirSync(obstacle);
  const lost = app.db.transaction(async ({ sql }) => {
    await sql.run.update({ where: { id }, data: { title: 'Never committed' } });
    await sql.$executeRaw`SELECT pg_logical_emit_message(true, 'fill', repeat('x', 17000000))`;
  });
  await expect(lost).rejects.toThrow();

  const message = /The embedded database cannot run: could not .* "pg_wal\/xlogtemp/;
  expect(await isHealthy(app)).toBe(false);
  await expect(api.runs.get({ runId: id })).rejects.toMatchObject({
    code: 'SERVICE_UNAVAILABLE',
    message: expect.stringMatching(message),
  });
  await expect(outlastRestart(app.db, () => getRun(app.db, id))).rejects.toThrow(message);
  expect(readFileSync(logFile(app.env), 'utf8')).toContain('The embedded database cannot run');

  rmSync(obstacle, { recursive: true });
  await expect.poll(() => isHealthy(app), { timeout: 60_000 }).toBe(true);
  expect(await getRun(app.db, id)).toMatchObject({
    state: 'queued',
    title: expect.not.stringMatching('Never'),
  });
  const heard: RunChange[] = [];
  app.db.changes.subscribe((change) => heard.push(change));
  await api.runs.cancel({ runId: id });
  await expect.poll(() => heard).toContainEqual({ runId: id, kind: 'state' });
});

it('has the disk store its log before a commit is answered', async () => {
  const app = await openEmbedded();
  const sync = vi.spyOn(fs, 'fsyncSync');
  onTestFinished(() => sync.mockRestore());
  await app.db.pool.query('CREATE TABLE notes (text text)');
  const { rows } = await app.db.pool.query('SELECT pg_walfile_name(pg_current_wal_lsn()) AS name');
  const log = fs.statSync(join(app.home, 'database/pg_wal', rows[0].name));
  expect(sync.mock.calls.map(([file]) => fs.fstatSync(file).ino)).toContain(log.ino);
});

it('frees its log at a checkpoint, which it never makes by itself', async () => {
  const app = await openEmbedded();
  const megabytes = () => readdirSync(join(app.home, 'database/pg_wal')).length;
  await app.db.pool.query(
    `SELECT pg_logical_emit_message(true, 'fill', repeat('x', 1000000)) FROM generate_series(1, 130)`,
  );
  expect(megabytes()).toBeGreaterThan(120);
  await trimDatabaseLog(app);
  expect(megabytes()).toBeLessThan(70);
});

it('is healthy while a transaction has its only connection', async () => {
  const app = await openEmbedded();
  expect(await app.db.transaction(() => sleep(1500).then(() => isHealthy(app)))).toBe(true);
});
