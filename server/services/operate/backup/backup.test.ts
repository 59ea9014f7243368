import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, it } from 'vitest';
import { git } from '@/server/git/run-git';
import type { App } from '@/server/services/app';
import { tryConnect, tryOpenApp } from '@/server/services/open-app';
import { createExample } from '@/server/services/repositories/create-example';
import { approveFix } from '@/server/services/runs/approve-fix';
import { startReview } from '@/server/services/runs/start-review';
import { saveSettings } from '@/server/services/settings/edit-settings';
import {
  applyMigrations,
  knownMigrations,
  underMigrationLock,
} from '@/server/store/database/migrate';
import { insertEvaluation } from '@/server/store/evaluations';
import {
  listForeignKeys,
  listSequences,
  listTables,
} from '@/server/store/operate/backup/catalogue';
import { dumpDatabase } from '@/server/store/operate/backup/dump-database';
import { requeueIdleSteps } from '@/server/store/runs/steps';
import { newStorage, settle, useApp } from '@/testing/app';
import { unmigratedDataFolder } from '@/testing/data-folder';
import { faultyRepository } from '@/testing/faulty-repository';
import { tempFolder } from '@/testing/temp-folder';
import { createBackup } from './create-backup';
import { restoreBackup } from './restore-backup';

type Env = App['env'];

const newFile = () => join(tempFolder(), 'fixpoint.backup');

async function backUp({ db, home }: App) {
  const file = newFile();
  await createBackup({ pool: db.pool, home }, file);
  return file;
}

function altered(file: string, change: (text: string) => string) {
  const copy = newFile();
  writeFileSync(copy, gzipSync(change(gunzipSync(readFileSync(file)).toString())));
  return copy;
}

async function withApp<T>(env: Env, work: (app: App) => Promise<T>) {
  const app = (await tryOpenApp({ ...process.env, ...env }, { echoLog: false }))!;
  return work(app).finally(() => app.close());
}

/** Every row, sequence, foreign key and trigger, with the data folder's path left out. */
async function contents({ db, home }: App) {
  const client = await db.pool.connect();
  await client.query(`SET TimeZone = 'UTC'`);
  const tables: Record<string, string[]> = {};
  for (const { name } of await listTables(client)) {
    const { rows } = await client.query(`SELECT to_json(t)::text AS row FROM "${name}" t`);
    tables[name] = rows.map(({ row }): string => row.replaceAll(home, '~')).sort();
  }
  const keys = (await listForeignKeys(client)).map((key) => JSON.stringify(key)).sort();
  const sequences = await listSequences(client);
  const off = await client.query(`SELECT tgname FROM pg_trigger WHERE tgenabled = 'D'`);
  client.release();
  return { tables, keys, sequences, disabledTriggers: off.rows };
}

describe('a backup', () => {
  const app = useApp();
  let file: string;
  let example: { id: string };
  let original: Awaited<ReturnType<typeof contents>>;

  beforeAll(async () => {
    const text = `quotes " ' \\ {NULL}, 😀\r\n\t${'x'.repeat(5_000_000)}`;
    const { run } = await settle(
      app,
      startReview(app, 'test', { source: faultyRepository().path }),
    );
    await settle(app, approveFix(app, 'test', { runId: run.id }));
    await app.db.sql.attachment.create({ data: { runId: run.id, kind: 'sarif', name: '', text } });
    const outcome = { status: 'failed', reason: 'No "answer"' } as const;
    await insertEvaluation(app.db, {
      repositoryId: run.repositoryId,
      fingerprint: 'settings',
      head: run.commit,
      wanted: 1,
      models: ['local/a', 'b'],
      thresholds: { fix_threshold: 'high', confidence_threshold: 80 },
      cases: [{ commit: run.commit, parent: 'a', subject: 'Add', size: 1, bugs: [] }],
      warnings: [],
      reviews: [
        {
          commit: run.commit,
          model: 'b',
          outcome,
          usage: run.usage,
          seconds: 0.1,
          isReused: false,
        },
      ],
    });
    example = await createExample(app, 'test');
    original = await contents(app);
    file = await backUp(app);
  });

  it('comes back row for row in another folder, where an unfinished run resumes', async () => {
    const env = await newStorage();
    const summary = await restoreBackup(env, file);
    expect(summary).toEqual({
      rows: Object.values(original.tables).flat().length,
      folders: [expect.stringMatching(/^example-/)],
      warnings: [],
    });
    expect(statSync(file).mode & 0o777).toBe(0o600);

    await withApp(env, async (restored) => {
      expect(await contents(restored)).toEqual(original);
      await requeueIdleSteps(restored.db);
      expect(await restored.db.queue.take(10)).toHaveLength(1);
      const { run, repository } = await settle(restored, example);
      expect(run.state).toBe('awaiting_approval');
      expect(repository.path).toBe(join(restored.home, summary.folders[0]!, 'invoices'));
      expect(await git(repository.path, ['status', '--porcelain'])).toBe('');
      await saveSettings(restored, 'test', { repositoryId: null, values: { auto_apply: true } });
    });
    await expect(restoreBackup(env, file)).rejects.toThrow(/is not empty.*Nothing was changed/);
  });

  it('moves to the embedded database and back to a server', { tags: 'postgres' }, async () => {
    const embedded = { FIXPOINT_HOME: await unmigratedDataFolder() };
    await restoreBackup(embedded, file);
    const second = await withApp(embedded, backUp);
    const server = { ...(await newStorage()), ...embedded };
    const { warnings } = await restoreBackup(server, second);
    expect(warnings).toEqual([expect.stringContaining('was there already')]);
    expect(await withApp(server, contents)).toEqual(original);
  });

  it('is one snapshot, whatever is written meanwhile', { tags: 'postgres' }, async () => {
    const dump = dumpDatabase(app.db.pool);
    await dump.next();
    await saveSettings(app, 'latecomer', { repositoryId: null, values: { auto_apply: true } });
    const rows = [];
    for await (const entry of dump) if (entry.kind === 'rows') rows.push(...entry.rows);
    expect(rows).toHaveLength(Object.values(original.tables).flat().length);
  });

  it('is refused when damaged or newer, before anything is made', async () => {
    const bytes = readFileSync(file);
    const holding = (content: Buffer | string) => {
      const path = newFile();
      writeFileSync(path, content);
      return path;
    };
    const flipped = Buffer.from(bytes);
    flipped[bytes.length - 6]! ^= 1;
    const newer = altered(file, (text) => text.replace('"names":[', '"names":["9999_future",'));
    const cases: [string, RegExp][] = [
      [holding(bytes.subarray(0, -100)), /is damaged: unexpected end of file/],
      [holding(flipped), /is damaged: incorrect data check/],
      [holding('some notes'), /is not a Fixpoint backup/],
      [holding(gzipSync('some notes')), /is not a Fixpoint backup/],
      [newFile(), /Cannot read .*ENOENT/],
      [newer, /has migration 9999_future, from a newer Fixpoint/],
    ];
    const home = tempFolder();
    for (const [path, message] of cases) {
      await expect(restoreBackup({ FIXPOINT_HOME: home }, path)).rejects.toThrow(message);
    }
    expect(readdirSync(home)).toEqual([]);
  });

  it('leaves nothing behind when its rows do not fit together', async () => {
    const env = await newStorage();
    const orphaned = altered(file, (text) => text.replaceAll('"table":"Task"', '"table":"Other"'));
    await expect(restoreBackup(env, orphaned)).rejects.toThrow(/foreign key.*was not changed/);
    expect(readdirSync(env.FIXPOINT_HOME).join()).not.toMatch(/example|restoring/);
    expect((await restoreBackup(env, file)).warnings).toEqual([]);
  });

  it('replaces an earlier backup, but no other file', async () => {
    const source = { pool: app.db.pool, home: app.home };
    const notes = newFile();
    writeFileSync(notes, 'notes');
    await expect(createBackup(source, notes)).rejects.toThrow('is not a backup, so it was left');
    expect(readFileSync(notes, 'utf8')).toBe('notes');
    await expect(createBackup(source, join(notes, 'x'))).rejects.toThrow('Cannot write');

    rmSync(notes);
    await createBackup(source, notes);
    await createBackup(source, notes);
    expect(readdirSync(join(notes, '..'))).toEqual(['fixpoint.backup']);
  });
});

it('restores an older backup at its own migration, and then migrates it', async () => {
  const known = await knownMigrations();
  const old = await newStorage();
  const connection = (await tryConnect(old))!;
  const { pool } = connection;
  await underMigrationLock(pool, (client) => applyMigrations(client, known.slice(0, 1)));
  await pool.query(`
    INSERT INTO "Repository" (id, name, path, "gitDir") VALUES ('r', 'shop', '/shop', '/shop/.git');
    CREATE TABLE notes AS SELECT 'of another program' AS text`);
  const file = newFile();
  await createBackup({ pool, home: old.FIXPOINT_HOME }, file).finally(() => connection.close());

  const env = await newStorage();
  expect(await restoreBackup(env, file)).toEqual({
    rows: 1,
    folders: [],
    warnings: ["The table notes is not Fixpoint's, and was not restored."],
  });
  const restored = (await tryConnect(env))!;
  const { rows } = await restored.pool.query(`
    SELECT name, ARRAY(SELECT migration_name::text FROM _prisma_migrations ORDER BY 1) AS applied
    FROM "Repository"`);
  await restored.close();
  expect(rows).toEqual([{ name: 'shop', applied: known }]);
});
