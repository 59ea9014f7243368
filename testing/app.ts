import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { afterAll, beforeAll } from 'vitest';
import { workOnRun } from '@/server/runner/work-on-run';
import type { App } from '@/server/services/app';
import { tryOpenApp } from '@/server/services/open-app';
import { loadRunContents } from '@/server/services/runs/run-contents';
import { unmigratedDataFolder } from './data-folder';
import { tempFolder } from './temp-folder';

/** A Postgres server on which tests may create databases. Without it they use the embedded one. */
const postgresUrl = process.env.FIXPOINT_TEST_POSTGRES;

export async function newPostgresDatabase() {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  const admin = new pg.Client(postgresUrl);
  await admin.connect();
  await admin.query(`CREATE DATABASE ${name}`);
  await admin.end();
  return Object.assign(new URL(postgresUrl!), { pathname: name }).href;
}

/** The environment for a database that Fixpoint has never opened. */
export async function newStorage() {
  return postgresUrl
    ? { FIXPOINT_HOME: tempFolder(), DATABASE_URL: await newPostgresDatabase() }
    : { FIXPOINT_HOME: await unmigratedDataFolder() };
}

export async function openTestApp() {
  const storage = postgresUrl ? await newStorage() : { FIXPOINT_HOME: tempFolder() };
  return (await tryOpenApp({ ...process.env, ...storage }, { echoLog: false }))!;
}

/** One real database for a test file. The object is filled in before the first test. */
export function useApp() {
  const app = {} as App;
  beforeAll(async () => Object.assign(app, await openTestApp()));
  afterAll(() => app.close());
  return app;
}

/** The same database, seen by a process with more in its environment, such as a model's key. */
export function withEnv(app: App, env: Record<string, string | undefined>): App {
  return { ...app, env: { ...app.env, ...env } };
}

/** Works on a run until it needs a person or ends, and returns all that is stored of it. */
export async function settle(app: App, started: { id: string } | Promise<{ id: string }>) {
  const { id } = await started;
  await workOnRun(app, id, new AbortController().signal);
  return loadRunContents(app.db, id);
}
