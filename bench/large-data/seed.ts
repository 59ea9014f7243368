import { readFileSync } from 'node:fs';
import pLimit from 'p-limit';
import pg from 'pg';
import { DEFAULT_CONFIG } from '@/server/domain/settings/config';
import { packagePath } from '@/server/platform/package-root';
import type { App } from '@/server/services/app';
import { tryOpenApp } from '@/server/services/open-app';
import { addRepository } from '@/server/services/repositories/add-repository';
import { TestRepository } from '@/testing/repository';
import { tempFolder } from '@/testing/temp-folder';

export interface Seeded {
  app: App;
  url: string;
  repositoryId: string;
  repo: TestRepository;
}

export interface Size {
  reviews: number;
  /** How many runs await approval, each with four tasks. */
  waiting: number;
}

export const ROWS = 'bench/large-data/rows.sql';
export const REVIEWS = Number(process.env.FIXPOINT_BENCH_REVIEWS ?? 100_000);
const REVIEWS_PER_RUN = 2;
const LARGE_TABLES = /^(Run|Review|Finding|Task)/;

/** Only for loading: what is measured runs with Postgres's default settings. */
const LOADING = `SET session_replication_role = replica; SET synchronous_commit = off;
  SET work_mem = '256MB'; SET maintenance_work_mem = '512MB'; SET jit = off;`;

const INDEXES = `SELECT tablename AS table, indexname AS name, indexdef AS definition FROM pg_indexes
  WHERE schemaname = 'public' AND indexname NOT LIKE '%pkey'`;

async function query<Row extends object>(url: string, sql: string): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    await client.query(LOADING);
    return (await client.query<Row>(sql)).rows;
  } finally {
    await client.end();
  }
}

async function inParallel(url: string, statements: string[]): Promise<void> {
  const limit = pLimit(2);
  await Promise.all(statements.map((sql) => limit(() => query(url, sql))));
}

function fillSearch(model: string): string {
  return `INSERT INTO "${model}Search" SELECT * FROM "${model}Terms"`;
}

/** Loads rows without triggers or indexes, then builds both as the migrations define them. */
export async function load(
  url: string,
  rows: string,
  repository: string,
  { reviews, waiting }: Size,
): Promise<void> {
  const settings = {
    repository,
    runs: String(Math.ceil(reviews / REVIEWS_PER_RUN)),
    waiting: String(waiting),
    settings: JSON.stringify(DEFAULT_CONFIG),
  };
  type Index = Record<'table' | 'name' | 'definition', string>;
  const indexes = (await query<Index>(url, INDEXES)).filter(({ table }) =>
    LARGE_TABLES.test(table),
  );
  const create = (forSearch: boolean): string[] =>
    indexes
      .filter(({ table }) => table.endsWith('Search') === forSearch)
      .map(({ definition }) => definition);

  await query(url, indexes.map(({ name }) => `DROP INDEX "${name}";`).join(''));
  const setUp = Object.entries(settings).map(
    ([name, value]) => `SET seed.${name} = ${pg.escapeLiteral(value)};`,
  );
  await query(url, setUp.join('') + rows);
  await inParallel(url, [...create(false), 'ANALYZE "Review", "Finding", "Task"']);
  await inParallel(url, ['Finding', 'Review', 'Task'].map(fillSearch));
  await inParallel(url, create(true));
  await query(url, 'VACUUM ANALYZE');
  await query(url, 'CHECKPOINT');
}

/** A new database on `server`, with one repository that has `reviews` reviews of ten findings. */
export async function seed(server: string, size: Size): Promise<Seeded> {
  const name = `reviews_${size.reviews}`;
  await query(server, `CREATE DATABASE ${name}`);
  const url = new URL(name, server).href;
  const env = { ...process.env, FIXPOINT_HOME: tempFolder(), DATABASE_URL: url };
  const app = await tryOpenApp(env, { echoLog: false });
  if (!app) throw new Error(`Cannot open ${url}.`);
  try {
    const repo = new TestRepository({ 'README.md': '' });
    const { repository } = await addRepository(app, repo.path);
    await load(url, readFileSync(packagePath(ROWS), 'utf8'), repository.id, size);
    return { app, url, repositoryId: repository.id, repo };
  } catch (error) {
    await app.close();
    throw error;
  }
}
