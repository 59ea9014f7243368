import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { sha256 } from '@/server/platform/hash';
import { logFile } from '@/server/platform/log-file';
import { packagePath } from '@/server/platform/package-root';
import { callerOfToken } from '@/server/services/accounts/identify-caller';
import { settle } from '@/testing/app';
import { RUNS, TOKEN } from './names';
import { useReleased, WAYS_IN } from './open-released';
import { ACCOUNT } from './recording';

it.each([
  ['0001_initial', 'fb69b90549f85d3460e760a661c66f7f47861d8078584ef23e68959724d2f809'],
  ['0002_search', 'a1ab414f6cbb78caba1ebd7400901548cdf7ed8ec6fc322fc5aa037e01375c7b'],
  ['0003_run_search', 'bc769be3cdcf9e19d976c6d6b4dc727e991b83eb0180240fa016718d43cbe00e'],
  ['0004_history_indexes', '48ec68b52624113f92a56fd5a183bc79c7c556d1f9b02a3d154f90dc9af60d6f'],
])('leaves the released migration %s as it was', (name, hash) => {
  const sql = readFileSync(packagePath('prisma', 'migrations', name, 'migration.sql'), 'utf8');
  expect(sha256(sql)).toBe(hash);
});

describe.each(WAYS_IN)("the release's %s", (way) => {
  const released = useReleased(way);

  async function findingsOf(runId: string) {
    const { findings } = await released.api.runs.get({ runId });
    const lines = findings.map((f) => `${f.file} ${f.priority} ${f.status} ${f.lifecycle}`);
    return lines.sort();
  }

  async function shopId() {
    return (await released.api.runs.get({ runId: RUNS.waiting })).repository.id;
  }

  it.runIf(way === 'database')('says in the log that it is upgraded', () => {
    const log = readFileSync(logFile(released.app.env), 'utf8');
    expect(log).toMatch(/"migrations":\["0005_.*upgrading the database/);
  });

  it('reports every run as the release did', async () => {
    const reports = parse(released.read('reports.yaml'));
    for (const [name, runId] of Object.entries(RUNS)) {
      expect(await released.api.runs.report({ runId }), name).toMatchObject(reports[name]);
    }
  });

  it('keeps the history of a branch, and what people decided', async () => {
    expect(await findingsOf(RUNS.firstPush)).toEqual([
      'src/agent.js P0 resolved new',
      'src/load.js P2 open new',
      'src/parse.js P0 dismissed new',
      'src/save.js P2 open new',
      'test/sum.test.js P1 resolved new',
    ]);
    expect(await findingsOf(RUNS.thirdPush)).toEqual([
      'src/agent.js P0 open regressed',
      'src/load.js P2 open ongoing',
      'src/parse.js P0 dismissed ongoing',
      'src/save.js P0 open ongoing',
    ]);
    const log = await released.api.runs.log({ runId: RUNS.thirdPush, after: 0 });
    expect(log.filter(({ kind }) => kind === 'decision').map(({ text }) => text)).toEqual([
      'set "An error is swallowed" to P0',
      'made a task of "An error is swallowed"',
    ]);
  });

  it('remembers what each run looked at', async () => {
    const runOf = async (runId: string) => (await released.api.runs.get({ runId })).run;
    expect(await runOf(RUNS.firstPush)).toMatchObject({ intent: 'Take payments' });
    expect(await runOf(RUNS.waiting)).toMatchObject({ branch: 'feat/waiting', prNumber: 42 });
    expect(await runOf(RUNS.detached)).toMatchObject({ onBranch: false });
    expect(await runOf(RUNS.uncommitted)).toMatchObject({ uncommitted: true });
    expect(await runOf(RUNS.gated)).toMatchObject({ sessionId: 'session-1' });
    const draft = await released.api.browse.file({ runId: RUNS.uncommitted, path: 'src/draft.js' });
    expect(draft).toBe(released.shop.read('src/draft.js'));
  });

  it('shows its rows in the inbox, the lists and the search', async () => {
    const { runs, browse } = released.api;
    const { waiting } = await runs.inbox();
    const names = Object.entries(RUNS).filter(([, id]) => waiting.some((run) => run.id === id));
    expect(names.map(([name]) => name)).toEqual([
      'imported',
      'byModel',
      'failed',
      'thirdPush',
      'otherRepository',
      'waiting',
      'ready',
      'escalated',
      'traced',
      'gated',
      'detached',
      'uncommitted',
    ]);
    expect((await runs.list({})).rows).toHaveLength(Object.keys(RUNS).length);
    expect((await browse.reviews({ q: 'refund' })).rows).toMatchObject([
      { key: 'REVIEW-value-007' },
    ]);
    expect((await browse.tasks({ q: 'refund' })).rows).toMatchObject([{ key: 'TASK-140' }]);
    expect((await browse.findings({ q: 'gross', status: 'open' })).rows).toMatchObject([
      { title: 'The gross price is only the tax' },
    ]);
    expect((await browse.findings({ status: 'waived' })).rows).toMatchObject([
      { file: 'src/waived.js' },
    ]);
  });

  it('keeps settings and trust', async () => {
    const { config } = await released.api.repositories.get({ repositoryId: await shopId() });
    expect(config).toMatchObject({
      max_fix_iterations: 2,
      focus_areas: ['money'],
      checks: ['node --test'],
    });
  });

  it('keeps the account and its token', async () => {
    const { email } = ACCOUNT;
    expect(await released.api.users.list()).toMatchObject([{ email, role: 'admin' }]);
    expect(await callerOfToken(released.app, TOKEN)).toMatchObject({ email, role: 'viewer' });
  });

  it('fixes the waiting run once it is approved', async () => {
    const { app, api } = released;
    await settle(app, api.runs.approve({ runId: RUNS.waiting }));
    expect(await api.runs.report({ runId: RUNS.waiting })).toMatchObject({
      run: { state: 'ready_to_apply' },
      attempts: [{ outcome: 'accepted', proof: { level: 'checked' } }],
    });
  });

  it('applies the ready fix', async () => {
    const { app, api, shop } = released;
    const { run } = await settle(app, api.runs.applyFix({ runId: RUNS.ready }));
    expect(run).toMatchObject({
      state: 'complete',
      fixCommit: shop.git('rev-parse', 'feat/ready'),
    });
    expect(shop.git('show', 'feat/ready:src/agent.js')).not.toContain('false');
    expect(await findingsOf(RUNS.ready)).toEqual([
      'src/agent.js P0 resolved new',
      'test/sum.test.js P1 resolved new',
    ]);
  });

  it('knows old findings again in a new review, and numbers on from the old ones', async () => {
    const { app, api, shop } = released;
    const { run } = await settle(app, api.runs.start({ source: shop.path, head: 'feat/pay' }));
    const { reviews } = await api.runs.report({ runId: run.id });
    const value = reviews.find(({ review_type }) => review_type === 'value')!;
    const inFile = (file: string) => value.findings.find((finding) => finding.file === file);
    expect(value.id).toBe('REVIEW-value-025');
    expect(inFile('src/agent.js')).toMatchObject({ status: 'open', lifecycle: 'ongoing' });
    expect(inFile('src/parse.js')).toMatchObject({
      status: 'dismissed',
      status_reason: 'Only our own text is parsed.',
    });
    expect((await api.runs.report({ runId: RUNS.thirdPush })).run.superseded_by).toBe(run.id);
  });
});
