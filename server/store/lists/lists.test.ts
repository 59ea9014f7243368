import { beforeAll, describe, expect, it } from 'vitest';
import { startReview } from '@/server/services/runs/start-review';
import { dismissFindings, setPriority } from '@/server/services/triage/triage';
import { insertRuns } from '@/server/store/runs/runs';
import { settle, useApp } from '@/testing/app';
import { EVAL_OF_INPUT, faultyRepository, TLS_OFF } from '@/testing/faulty-repository';
import { recentBranches } from './branches';
import { listFindings } from './list-findings';
import { listReviews } from './list-reviews';
import { listRuns } from './list-runs';
import { listTasks } from './list-tasks';

const app = useApp();

function review(repo) {
  return settle(app, startReview(app, 'tester', { source: repo.path, reviewers: ['value'] }));
}

const files = async (filters) => (await listFindings(app.db, filters)).rows.map((row) => row.file);
const reviews = async (filters) => (await listReviews(app.db, filters)).rows.map((row) => row.key);
const tasks = async (filters) => (await listTasks(app.db, filters)).rows.map((row) => row.key);

describe('filters', () => {
  let repository, latest;
  beforeAll(async () => {
    const repo = faultyRepository({ 'src/agent.js': TLS_OFF });
    await review(repo);
    repo.commit({ 'src/agent.js': null, 'src/größe.js': EVAL_OF_INPUT });
    latest = await review(repo);
    repository = latest.repository.id;
    await app.db.sql.repository.update({ where: { id: repository }, data: { name: 'Web-Shop' } });
  });

  it('leaves out the findings of superseded reviews unless asked', async () => {
    expect(await files({ repository })).toEqual(['src/größe.js']);
    expect(await files({ repository, scope: 'all' })).toEqual(['src/größe.js', 'src/agent.js']);
    expect(await files({ repository, status: 'resolved' })).toEqual(['src/agent.js']);
    expect(await files({ repository, status: ['open', 'resolved'] })).toHaveLength(2);
  });

  it.each([
    [{ q: 'SRC/größe.js' }, ['src/größe.js']],
    [{ q: 'src age' }, ['src/agent.js']],
    [{ q: 'age src' }, []],
    [{ q: `"agent" & !(\\':*` }, ['src/agent.js']],
    [{ q: 'prio' }, []],
    [{ branch: 'feat/pay', reviewer: 'value', status: 'open' }, ['src/größe.js']],
    [{ branch: 'AT/pa', sort: 'oldest' }, ['src/agent.js', 'src/größe.js']],
    [{ branch: ['fix', 'pay'], reviewer: ['test', 'value'], status: ['open'] }, ['src/größe.js']],
    [{ branch: 'fix' }, []],
    [{ priority: ['P2', 'P3'] }, []],
    [{ priority: [], q: 'task-101' }, ['src/agent.js']],
    [{ q: 'https.Agent({ rejectUnauthorized' }, ['src/agent.js']],
    [{ q: 'agent web-sh' }, ['src/agent.js']],
    [{ q: 'we agent' }, []],
    [{ branch: "it's \\" }, []],
    [{ reviewer: 'test' }, []],
    [{ category: 'security_vulnerability', q: 'agent' }, ['src/agent.js']],
    [{ repository: 'another' }, []],
  ])('finds by %j', async (filters, expected) => {
    expect(await files({ repository, scope: 'all', ...filters })).toEqual(expected);
  });

  it('finds reviews and tasks by their ids and their findings', async () => {
    expect(await reviews({ repository, q: 'agent.js' })).toEqual(['REVIEW-value-001']);
    expect(await reviews({ repository, q: 'review-value-002' })).toEqual(['REVIEW-value-002']);
    expect(await reviews({ repository, status: 'superseded' })).toEqual(['REVIEW-value-001']);
    expect(await tasks({ repository, q: 'TASK-102' })).toEqual(['TASK-102']);
    expect(await tasks({ repository, status: 'completed' })).toEqual(['TASK-101']);
    expect(await recentBranches(app.db, repository)).toEqual(['feat/pay']);
    expect(await reviews({ q: 'shop TASK-102' })).toEqual(['REVIEW-value-002']);
    expect(await tasks({ q: 'shop return eval(text)' })).toEqual(['TASK-102']);
    expect((await listRuns(app.db, { q: 'b-shop task-102' })).rows).toMatchObject([
      { id: latest.run.id },
    ]);
  });

  it('follows what people decide', async () => {
    const request = { runId: latest.run.id, findings: ['TASK-102'] };
    await setPriority(app, 'tester', { ...request, priority: 'P3' });
    await dismissFindings(app, 'tester', { ...request, reason: 'Trusted input' });

    expect(await files({ repository, priority: 'P3', status: 'dismissed' })).toEqual([
      'src/größe.js',
    ]);
    expect(await tasks({ repository, priority: 'P3' })).toEqual(['TASK-102']);
    const { rows } = await listReviews(app.db, { repository, priority: 'P3' });
    expect(rows.map((row) => row.counts)).toEqual([{ P0: 0, P1: 0, P2: 0, P3: 1 }]);
  });
});

it('ranks reviews by their gravest finding, and takes a whole name for one branch', async () => {
  const repo = faultyRepository({ 'src/agent.js': TLS_OFF });
  const { repository, run, findings } = await review(repo);
  await setPriority(app, 'tester', { runId: run.id, findings: [findings[0].id], priority: 'P2' });
  for (const [name, change] of Object.entries({
    'feat/pay-2': { 'a.js': EVAL_OF_INPUT },
    docs: { 'a.js': 'export {};\n' },
  })) {
    repo.git('switch', '--quiet', 'main');
    repo.branch(name, change);
    await review(repo);
  }
  const branches = async (filters) =>
    (await listReviews(app.db, { repository: [repository.id, 'another'], ...filters })).rows.map(
      (row) => row.branch,
    );

  expect(await branches({ sort: 'priority' })).toEqual(['feat/pay-2', 'feat/pay', 'docs']);
  expect(await branches({ branch: 'pay' })).toEqual(['feat/pay-2', 'feat/pay']);
  expect(await branches({ branch: 'feat/pay' })).toEqual(['feat/pay']);
});

describe('paging', () => {
  // More than a list reads in order before it turns to the term index.
  const TOTAL = 10_200;
  const numbers = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);
  let repository;

  beforeAll(async () => {
    const stored = await review(faultyRepository({ 'src/agent.js': TLS_OFF }));
    repository = stored.repository.id;
    await app.db.sql.$executeRaw`
      INSERT INTO "Finding" (id, key, position, file, title, "createdAt", "repositoryId", "topicId", "runId",
        "reviewId", branch, "reviewType", category, priority, confidence, description, suggestion,
        origin, identity, lifecycle, status)
      SELECT 'n' || 100000 + n, n, n, n,
        CASE WHEN n < 120 THEN 'early' WHEN n >= 10080 THEN 'late xy' ELSE '' END,
        now() - n / 7 * interval '1 second', "repositoryId", "topicId", "runId", "reviewId", 'many/' || n % 60,
        "reviewType", 'c', ('P' || n % 4)::"Priority", confidence, '', '', origin, n, lifecycle, status
      FROM "Finding", generate_series(0, ${TOTAL - 1}::int) n WHERE id = ${stored.findings[0].id}`;
    const { id: _id, usage: _usage, ...run } = stored.run;
    const branches = [...numbers(0, 60), ...Array(200).fill(7)];
    await insertRuns(
      app.db,
      branches.map((number) => ({ ...run, branch: `many/${number}` })),
    );
  });

  it.each([
    [{ q: 'early' }, numbers(0, 120)],
    [{ q: 'late' }, numbers(10_080, TOTAL)],
    [{ q: 'late x' }, numbers(10_080, TOTAL)],
    [{ q: 'early', sort: 'oldest' }, numbers(0, 120).toReversed()],
    [{ q: 'early', sort: 'priority' }, numbers(0, 120).toSorted((a, b) => (a % 4) - (b % 4))],
    [{ q: 'late', branch: 'many' }, numbers(10_080, TOTAL)],
    // A branch with many runs, one with few, and the first by a part of its name.
    [{ branch: 'many/7', priority: 'P3' }, numbers(0, TOTAL).filter((n) => n % 60 === 7)],
    [{ branch: 'many/8', sort: 'priority' }, numbers(0, TOTAL).filter((n) => n % 60 === 8)],
    [{ branch: ['NY/7', 'absent'] }, numbers(0, TOTAL).filter((n) => n % 60 === 7)],
  ])('walks the matches of %j forward and back without a gap', async (filters, expected) => {
    const pageAt = (cursor) => listFindings(app.db, { repository, ...filters, ...cursor });
    const pages = [await pageAt({})];
    while (pages.at(-1).older) pages.push(await pageAt({ after: pages.at(-1).older }));

    expect(pages.flatMap(({ rows }) => rows.map((row) => Number(row.file)))).toEqual(expected);
    expect(pages[0].newer).toBeNull();
    const back = await Promise.all(pages.slice(1).map(({ newer }) => pageAt({ before: newer })));
    expect(back).toEqual(pages.slice(0, -1));
  });

  it.each(['absent', 'late z', 'z'])('finds nothing for "%s"', async (q) => {
    expect(await listFindings(app.db, { repository, q })).toEqual({
      rows: [],
      newer: null,
      older: null,
    });
  });
});
