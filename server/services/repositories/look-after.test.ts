import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { locateRepository } from '@/server/git/checkouts/locate-repository';
import { git } from '@/server/git/run-git';
import { workOnRun } from '@/server/runner/work-on-run';
import { queueDelivery } from '@/server/store/deliveries';
import { saveRepository } from '@/server/store/repositories';
import { writeCache } from '@/server/store/reviews/cache';
import { claimStep, unfinishedStep } from '@/server/store/runs/steps';
import { useApp } from '@/testing/app';
import { EVAL_OF_INPUT, faultyRepository, TLS_OFF } from '@/testing/faulty-repository';
import { TestRepository } from '@/testing/repository';
import { tempFolder } from '@/testing/temp-folder';
import { asLead } from '@/testing/topics';

const app = useApp();
const lead = () => asLead(app);

/** With a first commit of its own, so that no other test's repository is mistaken for it. */
function project(faults: Record<string, string> = { 'src/agent.js': TLS_OFF }) {
  return faultyRepository(faults, { 'name.txt': `${crypto.randomUUID()}\n` });
}

function moveFolder(repo: TestRepository) {
  const from = repo.path;
  const to = join(tempFolder(), 'moved');
  fs.renameSync(from, to);
  Object.assign(repo, { path: to });
  return from;
}

async function add(source: string) {
  return (await lead().api.repositories.add({ source })).repository;
}

/** Read from the catalogue, so that a table added tomorrow is looked at too. */
async function tablesThatMention(ids: string[]) {
  const { rows } = await app.db.pool.query<{ name: string }>(
    `SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1`,
  );
  const names = [];
  for (const { name } of rows) {
    const query = `SELECT 1 FROM "${name}" t WHERE t::text ~ $1 LIMIT 1`;
    if ((await app.db.pool.query(query, [ids.join('|')])).rowCount) names.push(name);
  }
  return names;
}

describe('a folder that has moved', () => {
  it('is recognised, and keeps its accepted fix, settings and dismissals', async () => {
    const { api, review, approve, apply } = lead();
    const repo = project({ 'src/agent.js': TLS_OFF, 'src/parse.js': EVAL_OF_INPUT });
    const { run, findings } = await review(repo);
    const { repositoryId } = run;
    const evalFinding = findings.find(({ file }) => file === 'src/parse.js')!;
    await api.findings.dismiss({ runId: run.id, findings: [evalFinding.id], reason: 'Ours' });
    await api.settings.save({ repositoryId, values: { max_fix_iterations: 7 } });
    expect((await approve(run)).run.state).toBe('ready_to_apply');

    const from = moveFolder(repo);
    expect((await apply(run)).run.problem).toContain('"fixpoint repo move"');
    expect(await api.repositories.get({ repositoryId })).toMatchObject({ isMissing: true });
    expect(await api.repositories.recognise({ source: project().path })).toBeNull();
    const source = join(repo.path, 'src');
    expect(await api.repositories.recognise({ source })).toMatchObject({ path: from });
    await expect(api.repositories.move({ repositoryId, source: project().path })).rejects.toThrow(
      'has none of the commits of',
    );

    await api.repositories.move({ repositoryId, source });
    expect((await apply(run)).run.state).toBe('complete');
    expect(repo.read('src/agent.js')).not.toContain('rejectUnauthorized: false');
    expect((await review(repo)).run).toMatchObject({
      repositoryId,
      state: 'complete',
      warnings: [],
      settings: { max_fix_iterations: 7 },
    });
  });

  it('warns a twin, replaces it only by consent, and brings a detached checkout along', async () => {
    const { api, review } = lead();
    const repo = project();
    repo.git('checkout', '--detach');
    const { run, tasks } = await review(repo);
    const { repositoryId } = run;
    await api.findings.dismiss({ runId: run.id, findings: [tasks[0]!.key], reason: 'Ours' });
    moveFolder(repo);

    const twin = (await review(repo)).run;
    expect(twin.state).toBe('awaiting_approval');
    expect(twin.warnings).toEqual([expect.stringContaining(`repo move ${repositoryId} .`)]);
    const order = { repositoryId, source: repo.path };
    expect(await api.repositories.move(order)).toMatchObject({
      outcome: 'taken',
      twin: { id: twin.repositoryId },
    });
    expect((await api.repositories.get(twin)).twin?.id).toBe(repositoryId);

    await api.repositories.move({ ...order, replaces: twin.repositoryId });
    expect(await tablesThatMention([twin.repositoryId])).toEqual([]);
    expect((await review(repo)).run).toMatchObject({ repositoryId, state: 'complete' });
  });

  it('is recognised before its first review, while a second clone is not', async () => {
    const repo = project();
    const { id } = await add(repo.path);
    const { recognise } = lead().api.repositories;
    expect(await recognise({ source: repo.clone().path })).toBeNull();
    moveFolder(repo);
    expect((await recognise({ source: repo.path }))?.id).toBe(id);
  });
});

describe('a repository added by URL', () => {
  async function bareCopy(repo: TestRepository, folder = join(tempFolder(), 'shop.git')) {
    await git(repo.path, ['clone', '--quiet', '--bare', '.', folder]);
    return `file://${folder.replace(/\.git$/, '')}`;
  }

  it('is one under every spelling, while twins of an earlier version both still open', async () => {
    const { api } = lead();
    const url = await bareCopy(project());
    const [first, ...others] = await Promise.all(
      [url, `${url}/`, `${url}.git`, `${url}.git/`].map(add),
    );
    expect(others).toEqual([first, first, first]);

    const path = join(fs.realpathSync(app.home), 'clones', '0123456789ab', 'shop.git');
    fs.cpSync(first!.path, path, { recursive: true });
    const { name, gitDir } = await locateRepository(path);
    const cloneUrl = `${url}.git//`;
    const twin = await saveRepository(app.db, { name, path, gitDir, cloneUrl, firstCommit: null });
    expect([(await add(cloneUrl)).id, (await add(`${url}/`)).id]).toEqual([twin.id, first!.id]);
    await api.repositories.remove({ repositoryId: twin.id });
    expect([path, first!.path].map(fs.existsSync)).toEqual([false, true]);
  });

  it('is not the working copy that lies beside it on a disk', async () => {
    const repo = project();
    moveFolder(repo);
    const url = await bareCopy(project(), `${repo.path}.git`);
    expect((await add(url)).id).not.toBe((await add(`${url}.git`)).id);
  });

  it('fetches new branches, and follows its remote to another URL', async () => {
    const { repositories } = lead().api;
    const repo = project();
    const oldUrl = `file://${repo.path}`;
    const { id: repositoryId } = await add(oldUrl);
    const branches = async () =>
      (await repositories.get({ repositoryId })).branches.map(({ name }) => name).sort();
    repo.git('branch', 'pushed');
    await repositories.fetch({ repositoryId });
    expect(await branches()).toEqual(['feat/pay', 'main', 'pushed']);

    const from = moveFolder(repo);
    repo.git('branch', '--move', 'pushed', 'later');
    await expect(repositories.fetch({ repositoryId })).rejects.toThrow('Could not fetch');
    const moveTo = (source: string) => repositories.move({ repositoryId, source });
    await expect(moveTo(repo.path)).rejects.toThrow('was added by URL, so give its new URL');
    await expect(moveTo(`file://${project().path}`)).rejects.toThrow('has none of the commits');
    await moveTo(`file://${repo.path}`);
    expect(await branches()).toEqual(['feat/pay', 'later', 'main']);

    fs.renameSync(project().path, from);
    expect((await add(oldUrl)).id).not.toBe(repositoryId);
    expect(await branches()).toEqual(['feat/pay', 'later', 'main']);
  });
});

describe('removing', () => {
  it("stops work, and takes every row and cache but none of the user's files", async () => {
    const { api, review, approve } = lead();
    const kept = (await review(project())).run;
    const repo = project();
    const setup = [{ run: 'echo 1 > installed.txt', depends_on: ['package.json'] }];
    const { run } = await review(repo, { config: { setup, checks: ['true'] } });
    const { repositoryId, topicId } = run;
    expect((await approve(run)).run.state).toBe('ready_to_apply');
    await api.settings.save({ repositoryId, values: { budget_usd: 1 } });
    await api.repositories.trust({ repositoryId, values: { checks: ['make'] } });
    await writeCache(app.db, repositoryId, new Map([['key', 1]]));
    await app.db.transaction((tx) =>
      queueDelivery(tx, { key: 'k', kind: 'webhook', repositoryId, label: 'News', payload: {} }),
    );
    const installs = () =>
      fs.readdirSync(join(app.home, 'dependencies')).filter((name) => !name.startsWith('.'));
    expect(installs()).toHaveLength(1);

    repo.branch('feat/slow', { 'src/slow.js': EVAL_OF_INPUT });
    const mark = join(tempFolder(), 'pid');
    const analyzers = [{ name: 'slow', command: `echo $$ > ${mark}; exec sleep 600` }];
    const slow = await api.runs.start({ source: repo.path, config: { analyzers } });
    const working = workOnRun(app, slow.id, new AbortController().signal);
    await vi.waitUntil(() => fs.existsSync(mark), { timeout: 60_000 });
    repo.write({ 'draft.txt': 'mine\n' });
    const checkout = () => [repo.git('status', '--short'), repo.git('branch', '--verbose')];
    const before = checkout();

    expect(await api.repositories.removal({ repositoryId })).toEqual({
      goes: ['2 runs, 2 reviews with their findings and 1 task', 'Its settings, trust and caches'],
      warnings: [
        '1 run at work will be stopped.',
        '1 accepted fix has not been applied.',
        '1 message will never be sent.',
      ],
      stays: `Your files and branches in ${repo.path} stay as they are.`,
    });
    await api.repositories.remove({ repositoryId });

    expect(() => process.kill(Number(fs.readFileSync(mark, 'utf8')), 0)).toThrow('ESRCH');
    await working;
    expect(await tablesThatMention([repositoryId, topicId, run.id, slow.id])).toEqual([]);
    expect([installs(), fs.readdirSync(join(app.home, 'work'))]).toEqual([[], []]);
    expect(fs.existsSync(join(app.home, 'evaluations', repositoryId))).toBe(false);
    expect(checkout()).toEqual(before);
    expect(repo.git('for-each-ref', 'refs/fixpoint/runs')).toBe('');
    expect((await api.runs.get({ runId: kept.id })).findings).toHaveLength(1);
  });

  it('waits for an Apply, and warns of the fixes that only its clone has', async () => {
    const { api, review, approve } = lead();
    const repo = project();
    repo.git('checkout', 'main');
    const { run } = await review({ path: `file://${repo.path}` }, { head: 'feat/pay' });
    const { repository } = await approve(run);
    expect((await api.repositories.removal(run)).warnings).toContain(
      '1 commit that only the clone has will be lost.',
    );
    await api.runs.applyFix({ runId: run.id });
    const step = await claimStep(app.db, (await unfinishedStep(app.db, run.id))!.id);
    await expect(api.repositories.remove(run)).rejects.toThrow('A fix is being applied');

    await app.db.sql.step.update({ where: { id: step!.id }, data: { leaseUntil: new Date(0) } });
    await api.repositories.remove(run);
    expect([dirname(repository.path), repo.path].map(fs.existsSync)).toEqual([false, true]);
  });

  it('deletes the example, but not a project that a user keeps in the data folder', async () => {
    const { repositories } = lead().api;
    const example = await repositories.createExample();
    const own = join(app.home, 'clones', 'ba9876543210', 'shop.git');
    fs.cpSync(project().path, own, { recursive: true });
    await repositories.remove({ repositoryId: (await add(own)).id });
    await repositories.remove(example);
    expect([dirname(example.checkout), own].map(fs.existsSync)).toEqual([false, true]);
  });
});

it('renames, for good, unless the name is taken', async () => {
  const { rename } = lead().api.repositories;
  const [one, other] = [await add(project().path), await add(project().path)];
  await rename({ repositoryId: one.id, name: ' Billing ' });
  expect((await add(one.path)).name).toBe('Billing');
  await expect(rename({ repositoryId: other.id, name: 'Billing' })).rejects.toThrow(
    `${one.path} is called Billing already.`,
  );
  await expect(rename({ repositoryId: one.id, name: 'a\nb' })).rejects.toThrow('on one line');
});

it('describes a repository whose file has a typo', async () => {
  const repo = faultyRepository({}, { '.fixpoint.yaml': 'code_review_dispatch:\n  aproval: a\n' });
  const described = await lead().api.repositories.get({ repositoryId: (await add(repo.path)).id });
  expect(described.fileProblem).toContain('Did you mean "approval"?');
  expect(described.branches).toHaveLength(2);
});

it('withdraws trust in every version of the file, and keeps that in the history', async () => {
  const { repositories, settings } = lead().api;
  const file = (check: string) => ({
    '.fixpoint.yaml': `code_review_dispatch:\n  checks: [${check}]\n  webhook_url: http://127.0.0.1:1/hush\n`,
  });
  const repo = new TestRepository(file('old'));
  const { id: repositoryId } = await add(repo.path);
  const get = (ref?: string) => repositories.get({ repositoryId, ref });
  const trust = async () =>
    repositories.trust({ repositoryId, values: (await get()).untrusted!.values });
  await trust();
  repo.commit(file('new'));
  expect((await get()).trust).toMatchObject({ isCurrent: false });
  await trust();
  expect(await get()).toMatchObject({ trust: { isCurrent: true }, overridden: [] });
  await settings.save({ repositoryId, values: { checks: ['mine'] } });
  expect((await get()).overridden).toEqual(['checks']);
  for (let value = 1; value <= 10; value += 1)
    await settings.save({ repositoryId, values: { max_fix_iterations: value } });

  await repositories.withdrawTrust({ repositoryId });
  for (const ref of ['main', 'main~1'])
    expect(await get(ref)).toMatchObject({ trust: null, config: { checks: [] } });
  await trust();
  expect((await get()).config.checks).toEqual(['new']);

  const first = await settings.history({ repositoryId });
  const second = await settings.history({ repositoryId, cursor: first.nextCursor });
  const entries = [...first.entries, ...second.entries];
  expect(
    entries.map(({ trust: it }) => (it ? [it.isGiven, it.values.checks].flat().join() : 'save')),
  ).toEqual([
    'true,new',
    'false,new',
    'false,old',
    ...Array.from({ length: 11 }, () => 'save'),
    'true,new',
    'true,old',
  ]);
  expect(JSON.stringify(entries)).not.toContain('hush');
});
