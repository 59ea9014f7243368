import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EVAL_OF_INPUT, faultyRepository } from '@/testing/faulty-repository';
import { TestRepository } from '@/testing/repository';
import { startScriptedModel } from '@/testing/scripted-model';
import { tempFolder } from '@/testing/temp-folder';
import { expect, test } from './support/test';

function configFile(settings: object) {
  const path = join(tempFolder(), 'config.yaml');
  writeFileSync(path, JSON.stringify({ code_review_dispatch: settings }));
  return path;
}

test('review, approve, apply and export, with no server', async ({ fixpoint }) => {
  const repo = faultyRepository();
  const head = repo.git('rev-parse', 'HEAD');
  const config = configFile({ checks: ['node --test'] });

  const reviewed = await fixpoint.json(['review', '--config', config], { cwd: repo.path });
  expect(reviewed.status).toBe(1);
  expect(reviewed.stderr).toContain('Awaiting approval: 2 findings block');
  expect(reviewed.report).toMatchObject({
    run: { state: 'awaiting_approval', branch: 'feat/pay', commit: head, fix_branch: null },
    reviews: ['test', 'value'].map((type) => ({
      id: `REVIEW-${type}-001`,
      type: 'review',
      review_type: type,
      reviewer_model: 'builtin',
      findings_count: 1,
      findings: [{ id: 'F-001', status: 'open' }],
    })),
    tasks: [
      { id: 'TASK-101', status: 'pending' },
      { id: 'TASK-102', status: 'pending' },
    ],
    attempts: [],
    files: [
      { status: 'reviewed', reason: null },
      { status: 'reviewed', reason: null },
    ],
  });
  const { id } = reviewed.report.run;

  const approved = await fixpoint.run(['approve', id]);
  expect(approved.status).toBe(1);
  expect(approved.stdout).toMatch(/passed +Checks/);
  expect(approved.stdout).toMatch(/not run +Red, then green/);
  expect(approved.stdout).toContain('The checks ran without a sandbox.');
  expect(repo.git('rev-parse', 'HEAD')).toBe(head);

  const applied = await fixpoint.json(['apply', id]);
  expect([applied.status, applied.report.run.state]).toEqual([0, 'complete']);
  expect(repo.read('src/agent.js')).not.toContain('false');

  const out = tempFolder();
  expect((await fixpoint.run(['export', id, '--out', out])).status).toBe(0);
  const file = join(out, 'feat-pay', `REVIEW-value-${head.slice(0, 7)}.md`);
  expect(readFileSync(file, 'utf8')).toContain('`src/agent.js:3`');
});

test('commands started together take turns with the embedded database', async ({ fixpoint }) => {
  const repos = [faultyRepository(), faultyRepository(), faultyRepository()];
  const results = await Promise.all(repos.map((repo) => fixpoint.json(['review', repo.path])));
  expect(results.map(({ report }) => report.run.state)).toEqual(
    repos.map(() => 'awaiting_approval'),
  );
  expect(results.some(({ stderr }) => stderr.includes('Waiting for another'))).toBe(true);
});

test('a run killed in mid-review resumes', async ({ fixpoint }) => {
  const model = await startScriptedModel(() => ({ fault: 'stall' }));
  const killed = fixpoint.start(['review', faultyRepository().path], { env: model.env });
  await expect.poll(() => model.requests.length).toBeGreaterThan(0);
  killed.child.kill('SIGKILL');
  const id = /Run (\w+)/.exec((await killed.done).stderr)![1]!;

  model.script = () => undefined;
  const { report } = await fixpoint.json(['retry', id], { env: model.env });
  expect(report.run.state).toBe('awaiting_approval');
  expect(report.reviews).toHaveLength(2);
  expect(readdirSync(join(fixpoint.home, 'work'))).toEqual([]);

  const log = readFileSync(join(fixpoint.home, 'fixpoint.log'), 'utf8');
  expect(
    log
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toContainEqual(expect.objectContaining({ runId: id, to: 'awaiting_approval' }));
  expect(log).not.toContain(model.env.ANTHROPIC_API_KEY);
  await model.close();
});

test('commands use the server, and can cancel its work', async ({ fixpoint }) => {
  const { url } = await fixpoint.serve();
  const repo = faultyRepository({ 'src/parse.js': EVAL_OF_INPUT });
  const pidFile = join(tempFolder(), 'pid');
  writeFileSync(pidFile, '');
  const command = ['sh', '-c', `sleep 600 & echo $! > ${pidFile}; wait`];
  const reviewed = await fixpoint.run([
    'review',
    repo.path,
    '--config',
    configFile({ fix_agent: { command } }),
  ]);
  const id = new RegExp(`${url}/runs/(\\w+)`).exec(reviewed.stdout)![1]!;

  const approving = fixpoint.json(['approve', id]);
  await expect.poll(() => readFileSync(pidFile, 'utf8')).not.toBe('');
  expect((await fixpoint.run(['cancel', id])).status).toBe(0);
  expect(await approving).toMatchObject({ status: 3, report: { run: { state: 'cancelled' } } });
  await expect(() => {
    expect(() => process.kill(Number(readFileSync(pidFile, 'utf8')), 0)).toThrow();
    expect(readdirSync(join(fixpoint.home, 'work'))).toEqual([]);
  }).toPass();
});

test('bad input gets one line and its exit status', async ({ fixpoint }) => {
  const { url } = await fixpoint.serve();
  const repo = faultyRepository().path;
  const elsewhere = { FIXPOINT_HOME: tempFolder() };
  const cases: [string[], number, RegExp, Record<string, string>?][] = [
    [['review', tempFolder()], 2, /is not a git repository/],
    [['review', new TestRepository().path], 2, /has no commits yet/],
    [['review', repo, '--head', 'nope'], 2, /"nope" is not a branch/],
    [['review', repo, '--base', 'HEAD'], 2, /nothing to review/],
    [['review', repo, '--reviewers', 'style'], 2, /Choose from test, value, mlflow/],
    [['review', repo, '--coverage', 'missing.info'], 2, /no such file/],
    [['show', 'nope'], 2, /There is no run "nope"/],
    [['serve', '--port', '0'], 2, /already serves this data folder/],
    [['serve', '--port', new URL(url).port], 2, /is already in use/, elsewhere],
    [['worker'], 2, /Set DATABASE_URL/],
    [
      ['show', 'x'],
      3,
      /Cannot reach the database/,
      { ...elsewhere, DATABASE_URL: `postgresql://me@localhost/db?host=${tempFolder()}` },
    ],
  ];
  for (const [args, status, message, env] of cases) {
    const result = await fixpoint.run(args, { env });
    expect(result, args.join(' ')).toEqual({
      status,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
    expect(result.stderr.trim().split('\n'), args.join(' ')).toHaveLength(1);
  }
});
