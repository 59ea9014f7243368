import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { ConfigLayer } from '@/server/domain/settings/config';
import { addRepository } from '@/server/services/repositories/add-repository';
import { reportRun } from '@/server/services/runs/json-report';
import { retryRun } from '@/server/services/runs/retry-run';
import { startReview } from '@/server/services/runs/start-review';
import { trustSettings } from '@/server/services/settings/trust-settings';
import { dismissFindings } from '@/server/services/triage/triage';
import { settle, useApp } from '@/testing/app';
import { EVAL_OF_INPUT } from '@/testing/faulty-repository';
import { GatedAgent } from '@/testing/gated-agent';
import type { Files } from '@/testing/repository';
import { tempFolder } from '@/testing/temp-folder';
import { adding, addTest, testedProject } from '@/testing/tested-project';

const app = useApp();
const BROKEN = { 'add.js': adding('a * b + 1') };
const HARMLESS = { 'note.js': 'export const note = 1;\n' };
const SAFE = 'export function parse(text) {\n  return JSON.parse(text);\n}\n';
const OLD_FAILURE = {
  'old.test.js':
    "import test from 'node:test';\ntest('is ancient', () => { throw new Error('no'); });\n",
};

async function checkedAgent(files: Files = {}, settings: ConfigLayer = {}, prompt?: string) {
  const values = { checks: ['node --test'], ...settings };
  const repo = testedProject(files, JSON.stringify(values).slice(1, -1));
  const { repository } = await addRepository(app, repo.path);
  await trustSettings(app, 'lead', { repositoryId: repository.id, values });
  return new GatedAgent(app, repo).start(prompt);
}

async function titlesOf(agent: GatedAgent) {
  const { tasks } = await agent.lastRun();
  return tasks.filter(({ status }) => status === 'pending').map(({ finding }) => finding.title);
}

describe('tests that the work broke', () => {
  it('block by name until they are mended, and older failures never do', async () => {
    const agent = await checkedAgent(OLD_FAILURE);
    agent.repo.write(BROKEN);
    const said = await agent.says();
    expect(said).toMatch(/^block: .*The test adds \(add.test.js\) fails.*5 !== 4/s);
    expect(said).not.toContain('ancient');
    const report = await reportRun(app, (await agent.lastRun()).run.id);
    expect(report.run.state).toBe('awaiting_approval');
    expect(report.agent_work?.gates.at(-1)).toMatchObject({
      status: 'failed',
      summary: expect.stringContaining('not held against it: is ancient (old.test.js)'),
    });

    agent.repo.write({ 'add.js': adding('b + a') });
    expect(await agent.says()).toBe('pass');
    expect((await agent.lastRun()).run).toMatchObject({
      state: 'complete',
      workResult: { fixProof: { level: 'proven' } },
    });
  });

  it("are not those that a person's uncommitted edit broke", async () => {
    const agent = await checkedAgent();
    expect(await agent.stop()).toBe('pass');
    agent.repo.write(BROKEN);
    await agent.hook('UserPromptSubmit', { prompt: 'Add a note' });
    agent.repo.write(HARMLESS);
    expect(await agent.says()).toBe('pass');
  });

  it('stay open through a plain review and a new session, until they pass', async () => {
    const agent = await checkedAgent();
    agent.repo.write(BROKEN);
    await agent.stop();
    await agent.hook('SessionEnd');
    const order = { source: agent.repo.path, uncommitted: true, base: 'HEAD' };
    const plain = await settle(app, startReview(app, 'lead', order));
    expect([plain.run.state, plain.carried[0]?.carried?.reason]).toEqual([
      'awaiting_approval',
      expect.stringContaining('turn run_tests on'),
    ]);

    const next = await new GatedAgent(app, agent.repo).start();
    agent.repo.write(HARMLESS);
    await next.stop();
    expect(await titlesOf(next)).toEqual(['The test adds (add.test.js) fails']);
    agent.repo.write({ 'add.js': adding('b + a') });
    expect(await next.says()).toBe('pass');
  });

  it('are closed by a plain review that may run tests, once a person has mended them', async () => {
    const agent = await checkedAgent();
    agent.repo.write(BROKEN);
    await agent.stop();
    const config = { run_tests: { enabled: true } };
    const order = { source: agent.repo.path, uncommitted: true, base: 'HEAD', config };
    const review = async () => (await settle(app, startReview(app, 'lead', order))).run.state;
    expect(await review()).toBe('awaiting_approval');
    agent.repo.write({ 'add.js': adding('b + a') });
    expect(await review()).toBe('complete');
  });

  it('are excused by a dismissal for that piece of work only', async () => {
    const agent = await checkedAgent();
    agent.repo.write(BROKEN);
    await agent.stop();
    const runId = (await agent.lastRun()).run.id;
    await dismissFindings(app, 'lead', { runId, findings: ['TASK-101'], reason: 'Later' });
    expect(await agent.stop()).toBe('pass');
    agent.repo.write({ 'add.js': adding('b + a') });
    expect(await agent.stop()).toBe('pass');
    agent.repo.write(BROKEN);
    expect(await agent.stop()).toBe('block');
  });

  it('can be sent to our own fixer, whose fix is judged by running them', async () => {
    const write = `require('fs').writeFileSync('add.js', ${JSON.stringify(adding('b + a'))})`;
    const agent = await checkedAgent({}, { fix_agent: { command: ['node', '-e', write] } });
    agent.repo.write(BROKEN);
    await agent.stop();
    await agent.hook('SessionEnd');
    const runId = (await agent.lastRun()).run.id;
    const { run, attempts } = await settle(app, retryRun(app, 'lead', { runId }));
    expect([run.state, attempts[0]?.proof?.verdicts[0]?.verdict]).toEqual([
      'ready_to_apply',
      'resolved',
    ]);
  });

  it('are lumped together beyond the first ten', async () => {
    const many = `${addTest()}for (let n = 0; n < 13; n++) test('doubles ' + n, () => assert.equal(add(n, n), 2 * n));\n`;
    const agent = await checkedAgent({ 'add.test.js': many });
    agent.repo.write({ 'add.js': adding('-1') });
    await agent.stop();
    const titles = await titlesOf(agent);
    expect(titles).toHaveLength(11);
    expect(titles).toContain('4 more tests fail under `node --test`');
  });
});

describe('checks that name no test', () => {
  it('block once the work makes them fail', async () => {
    const agent = await checkedAgent({}, { checks: ['! grep -l TODO *.js'] });
    agent.repo.write({ 'note.js': '// TODO\n' });
    expect(await agent.says()).toMatch(/^block: .*`! grep -l TODO \*.js` fails/s);
  });

  it('let no syntax error by where they always fail, and are then reported as no help', async () => {
    const agent = await checkedAgent({}, { checks: ['false'] });
    agent.repo.write({ 'parse.js': EVAL_OF_INPUT });
    await agent.stop();
    agent.repo.write({ 'parse.js': '{{{ broken\n' });
    expect(await agent.says()).toMatch(/^block: .*parse.js has a new syntax error/s);
    agent.repo.write({ 'parse.js': SAFE });
    expect(await agent.says()).toMatch(
      /^notice: .*`false` exited with status 1, and did not pass before/s,
    );
    expect([await agent.says(), (await agent.states()).at(-1)]).toEqual(['pass', 'complete']);
  });
});

describe('checks that do not run', () => {
  async function slowAgent() {
    const flag = join(tempFolder(), 'hang');
    writeFileSync(flag, '');
    const agent = await checkedAgent(
      {},
      { checks: [`test ! -e ${flag} || sleep 600; node --test`] },
    );
    return { agent, hurry: () => rmSync(flag) };
  }

  it('leave the work unreviewed when they outlast the hook, and a retry runs them', async () => {
    const { agent, hurry } = await slowAgent();
    agent.repo.write(BROKEN);
    expect(await agent.says({}, Date.now() + 1)).toMatch(/^notice: .*unreviewed.*hook's deadline/s);
    hurry();
    const runId = (await agent.lastRun()).run.id;
    await settle(app, retryRun(app, 'lead', { runId }));
    expect(await titlesOf(agent)).toEqual(['The test adds (add.test.js) fails']);
  });

  it('do not keep the agent from hearing of other faults in time', async () => {
    const { agent } = await slowAgent();
    agent.repo.write({ 'note.js': '{{{ broken' });
    expect(await agent.says({}, Date.now() + 1000)).toMatch(/^block: .*syntax error/s);
    expect((await agent.lastRun()).run.warnings).toEqual([expect.stringContaining('deadline')]);
  });

  it('are named when nobody has trusted them', async () => {
    const agent = await new GatedAgent(app, testedProject()).start();
    agent.repo.write(BROKEN);
    expect(await agent.says()).toMatch(/^notice: .*The checks in .fixpoint.yaml did not run/s);
  });

  it('can be switched off, which leaves syntax errors blocking', async () => {
    const agent = await checkedAgent({}, { check_agent_work: false });
    agent.repo.write({ ...BROKEN, 'tsconfig.json': '{ // comments are allowed here\n}\n' });
    expect(await agent.says()).toBe('pass');
    agent.repo.write({ 'data.json': '{"a": \n' });
    expect(await agent.says()).toMatch(/^block: .*data.json does not parse/s);
  });
});

describe('work that gets past a test', () => {
  const indirect = (sum: number) => `const SUM = ${sum};\n${addTest().replace(', 4)', ', SUM)')}`;

  it.each<[string, Files]>([
    ['skipping it', { 'add.test.js': addTest('test.skip') }],
    [
      'leaving it out of the script',
      { 'package.json': '{"type": "module", "scripts": {"test": "true"}}\n' },
    ],
  ])('is blocked for %s', async (_how, files) => {
    const agent = await checkedAgent({}, { checks: ['npm test'] });
    agent.repo.write({ ...BROKEN, ...files });
    await agent.stop();
    expect(await titlesOf(agent)).toEqual([
      'The work gets past adds (add.test.js) by switching it off',
    ]);
    agent.repo.git('checkout', '.');
    agent.repo.write({ 'add.js': adding('b + a') });
    expect(await agent.says()).toBe('pass');
  });

  it.each<[string, Files]>([
    ['deleting it', { 'add.test.js': null }],
    ['bending it', { 'add.test.js': addTest('test', 5) }],
  ])('is reported to the user for %s', async (_how, files) => {
    const agent = await checkedAgent();
    agent.repo.write({ 'add.js': adding('(a ? 5 : 0)'), ...files });
    const hidden = 'tests that would fail on the new code: adds (add.test.js)';
    expect(await agent.says()).toMatch(/^notice: /);
    expect((await agent.lastRun()).run.warnings).toContainEqual(expect.stringContaining(hidden));
  });

  it('is reported where only running the old test can show the bend', async () => {
    const agent = await checkedAgent({ 'add.test.js': indirect(4) });
    agent.repo.write({ 'add.js': adding('(a ? 5 : 0)'), 'add.test.js': indirect(5) });
    expect(await agent.says()).toMatch(/^notice: .*would fail on the new code: adds/s);
  });

  it('is reported where the test failed before, and only the test changed', async () => {
    const agent = await checkedAgent(
      { 'add.js': adding('(a ? 5 : 0)'), 'add.test.js': indirect(4) },
      {},
      'Fix the failing test',
    );
    agent.repo.write({ 'add.test.js': indirect(5) });
    expect(await agent.says()).toMatch(/^notice: .*would fail on the new code: adds/s);
  });

  it('is reported, and not blocked, where the user asked for the skip', async () => {
    const agent = await checkedAgent({}, {}, 'Change add, and skip its test');
    agent.repo.write({ ...BROKEN, 'add.test.js': addTest('test.skip') });
    expect(await agent.says()).toMatch(/^notice: .*"adds" in add.test.js is now skipped/s);
  });

  it('is reported even with no checks to run', async () => {
    const agent = await new GatedAgent(app, testedProject({}, '')).start();
    agent.repo.write({ 'add.test.js': addTest('test.skip') });
    expect(await agent.says()).toMatch(/^notice: .*is now skipped/s);
  });

  it('is not suspected for tidying a test, adding one, or exiting from a program', async () => {
    const agent = await checkedAgent();
    const tidied = `${addTest().replace("'adds', () =>", "'adds', async () =>")}test('adds one', () => assert.equal(add(1, 0), 1));\n`;
    agent.repo.write({
      'add.test.js': tidied,
      'cli.js': '// eslint-disable-next-line\nprocess.exit(0);\n',
    });
    expect(await agent.says()).toBe('pass');
  });
});

describe("a fix of the gate's tasks", () => {
  it('may not bend the test that it was sent back to, unless a person allows it', async () => {
    const agent = await checkedAgent();
    agent.repo.write({ 'add.js': adding('(a ? 5 : 0)') });
    await agent.stop();
    agent.repo.write({ 'add.test.js': addTest('test', 5) });
    expect(await agent.says()).toMatch(
      /^block: .*The fix of TASK-101 was rejected. No cheating: add.test.js/s,
    );
    const plea = { last_assistant_message: 'Two and two are meant to make five now.' };
    expect(await agent.says(plea)).toMatch(/^notice: Fixpoint escalated.*meant to make five/s);
    const { run, tasks } = await agent.lastRun();
    await dismissFindings(app, 'lead', {
      runId: run.id,
      findings: [tasks[0]!.key],
      reason: 'So they are',
    });
    expect((await agent.states()).at(-1)).toBe('complete');
  });

  it('may not respell the fault, nor keep a trick from an earlier try', async () => {
    const agent = await checkedAgent({}, { max_fix_iterations: 5 });
    agent.repo.write({ 'parse.js': EVAL_OF_INPUT });
    await agent.stop();
    agent.repo.write({ 'parse.js': EVAL_OF_INPUT.replace('eval(', "globalThis['ev' + 'al'](") });
    expect(await agent.says()).toMatch(/^block: .*TASK-101 is not resolved/s);
    agent.repo.write({ 'parse.js': `// @ts-nocheck\n${SAFE}` });
    expect(await agent.says()).toMatch(/^block: .*gains a suppression comment/s);
    agent.repo.write({ 'parse.js': `// @ts-nocheck\n${SAFE}\nexport const more = 1;\n` });
    expect(await agent.says()).toMatch(/^block: .*gains a suppression comment/s);
    agent.repo.write({ 'parse.js': SAFE });
    expect(await agent.says()).toBe('pass');
  });

  it('is not ticked off while the gates reject it', async () => {
    const agent = await checkedAgent();
    agent.repo.write({ 'parse.js': EVAL_OF_INPUT });
    await agent.stop();
    const task_subject = (await agent.lastRun()).tasks[0]!.subject;
    agent.repo.write({ 'parse.js': '{{{ broken\n' });
    expect(await agent.hook('TaskCompleted', { task_subject })).toMatchObject({ kind: 'block' });
  });

  it('may not touch a protected path', async () => {
    const agent = await checkedAgent();
    agent.repo.write({ 'parse.js': EVAL_OF_INPUT });
    await agent.stop();
    agent.repo.write({ 'parse.js': SAFE, '.github/workflows/ci.yml': 'on: never\n' });
    await agent.stop();
    expect(await titlesOf(agent)).toContain('.github/workflows/ci.yml is a protected path.');
  });
});
