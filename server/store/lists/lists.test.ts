import { beforeAll, describe, expect, it } from 'vitest';
import { startReview } from '@/server/services/runs/start-review';
import { dismissFindings, setPriority } from '@/server/services/triage/triage';
import { settle, useApp } from '@/testing/app';
import { EVAL_OF_INPUT, faultyRepository, TLS_OFF } from '@/testing/faulty-repository';
import { listFindings } from './list-findings';
import { listReviews } from './list-reviews';
import { listTasks } from './list-tasks';
import { recentBranches } from './recent-branches';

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
  });

  it('leaves out the findings of superseded reviews unless asked', async () => {
    expect(await files({ repository })).toEqual(['src/größe.js']);
    expect(await files({ repository, scope: 'all' })).toEqual(['src/größe.js', 'src/agent.js']);
    expect(await files({ repository, status: 'resolved' })).toEqual(['src/agent.js']);
  });

  it.each([
    [{ q: 'SRC/größe.js' }, ['src/größe.js']],
    [{ q: 'src age' }, ['src/agent.js']],
    [{ q: 'age src' }, []],
    [{ q: `"agent" & !(\\':*` }, ['src/agent.js']],
    [{ q: 'prio' }, []],
    [{ branch: 'feat/pay', reviewer: 'value', status: 'open' }, ['src/größe.js']],
    [{ branch: 'feat' }, []],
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
        now() - n / 7 * interval '1 second', "repositoryId", "topicId", "runId", "reviewId", branch,
        "reviewType", 'c', priority, confidence, '', '', origin, n, lifecycle, status
      FROM "Finding", generate_series(0, ${TOTAL - 1}::int) n WHERE id = ${stored.findings[0].id}`;
  });

  it.each([
    ['early', numbers(0, 120)],
    ['late', numbers(10_080, TOTAL)],
    ['late x', numbers(10_080, TOTAL)],
  ])('walks the matches of "%s" forward and back without a gap', async (q, expected) => {
    const first = await listFindings(app.db, { repository, q });
    const second = await listFindings(app.db, { repository, q, after: first.older });
    const third = await listFindings(app.db, { repository, q, after: second.older });

    const walked = [first, second, third].flatMap(({ rows }) =>
      rows.map((row) => Number(row.file)),
    );
    expect(walked).toEqual(expected);
    expect([first.newer, third.older]).toEqual([null, null]);
    expect(await listFindings(app.db, { repository, q, before: third.newer })).toEqual(second);
    expect(await listFindings(app.db, { repository, q, before: second.newer })).toEqual(first);
  });

  it.each(['absent', 'late z', 'z'])('finds nothing for "%s"', async (q) => {
    expect(await listFindings(app.db, { repository, q })).toEqual({
      rows: [],
      newer: null,
      older: null,
    });
  });
});
