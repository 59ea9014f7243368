import { describe, expect, it } from 'vitest';
import { noteMissedWork } from '@/server/platform/missed-work';
import { retryRun } from '@/server/services/runs/retry-run';
import { dismissFindings } from '@/server/services/triage/triage';
import { waiveRun } from '@/server/services/triage/waive-run';
import { zenResult } from '@/testing/agent-stream';
import { settle, useApp, withEnv } from '@/testing/app';
import { EVAL_OF_INPUT, TLS_OFF } from '@/testing/faulty-repository';
import { GatedAgent } from '@/testing/gated-agent';
import { TestRepository } from '@/testing/repository';
import { startScriptedModel } from '@/testing/scripted-model';
import { showCoverage } from '@/server/services/agent-gate/show-coverage';

const app = useApp();
const SAFE = 'export const parse = (text) => JSON.parse(text);\n';

function project(settings = 'max_fix_iterations: 1') {
  return new TestRepository({
    'a.js': 'let a;\n',
    '.fixpoint.yaml': `code_review_dispatch: {${settings}}\n`,
  });
}

async function blockedAgent(fault = EVAL_OF_INPUT) {
  const agent = await new GatedAgent(app, project()).start();
  agent.repo.write({ 'parse.js': fault });
  expect(await agent.stop()).toBe('block');
  return agent;
}

async function escalatedAgent(fault?: string) {
  const agent = await blockedAgent(fault);
  expect(await agent.stop()).toBe('notice');
  return { agent, repo: agent.repo, runId: (await agent.lastRun()).run.id };
}

describe('an agent that says it is done', () => {
  it('is blocked with TaskCreate inputs, and let through once it has fixed them', async () => {
    const agent = await new GatedAgent(app, project('approval: auto')).start();
    expect(await agent.stop()).toBe('pass');
    await agent.hook('UserPromptSubmit', { prompt: 'Now do it' });
    agent.repo.commit({ 'parse.js': EVAL_OF_INPUT });
    const { text } = (await agent.hook('Stop')) as { text: string };
    expect(JSON.parse(text.slice(text.indexOf('[')))).toEqual([
      {
        subject: expect.stringMatching(/^Fix security_vulnerability: /),
        description: expect.stringMatching(/\(TASK-101, \w+, parse.js:2\)$/),
        activeForm: 'Fixing security_vulnerability in parse.js',
      },
    ]);

    agent.repo.write({ 'parse.js': SAFE });
    expect([await agent.stop(), await agent.stop()]).toEqual(['pass', 'pass']);
    agent.repo.commit({});
    expect(await agent.stop()).toBe('pass');
    const runs = await agent.runs();
    expect(runs.map(({ state, title }) => [state, title])).toEqual([
      ['superseded', 'Add a parser'],
      ['complete', 'Add a parser'],
    ]);
    expect((await settle(app, runs[0]!)).tasks).toMatchObject([{ status: 'completed' }]);
    expect(await agent.coverage()).toEqual({
      finished: 1,
      unreviewed: 0,
      unattended: 0,
      listed: [],
    });
  });

  it('passes by taking its change back', async () => {
    const agent = await blockedAgent();
    agent.repo.write({ 'parse.js': null });
    expect(await agent.stop()).toBe('pass');
    expect(await agent.states()).toEqual(['superseded', 'complete']);
  });

  it("is not held to a person's edits, before the session or between turns", async () => {
    const repo = project();
    repo.write({ 'mine.js': EVAL_OF_INPUT });
    const agent = await new GatedAgent(app, repo).start();
    expect(await agent.stop()).toBe('pass');
    repo.write({ 'mine-too.js': TLS_OFF });
    await agent.hook('UserPromptSubmit', { prompt: 'Go on' });
    repo.write({ 'parse.js': SAFE });
    expect(await agent.stop()).toBe('pass');
    repo.write({ 'mine-later.js': TLS_OFF });
    await agent.hook('SessionEnd', { prompt_id: 'p' });
    expect((await agent.lastRun()).files.map(({ path }) => path)).toEqual(['parse.js']);
  });

  it('cannot switch off its own review, even by a change that passes', async () => {
    const agent = await new GatedAgent(app, project()).start();
    agent.repo.commit({ '.fixpoint.yaml': 'code_review_dispatch: {enabled: false}\n' });
    expect(await agent.stop()).toBe('pass');
    agent.repo.write({ 'parse.js': EVAL_OF_INPUT });
    expect(await agent.stop()).toBe('block');
  });

  it('is reviewed from where its branch began, if its start was not seen', async () => {
    const agent = new GatedAgent(app, project());
    agent.repo.branch('feat', { 'parse.js': EVAL_OF_INPUT });
    agent.repo.write({ 'sub/b.js': SAFE });
    expect(await agent.hook('Stop', { cwd: `${agent.repo.path}/sub` })).toMatchObject({
      kind: 'block',
    });
    expect((await agent.lastRun()).files.map(({ path }) => path)).toEqual(['parse.js', 'sub/b.js']);
  });

  it('is reviewed before the first commit', async () => {
    const agent = await new GatedAgent(app, new TestRepository()).start();
    agent.repo.write({ 'parse.js': EVAL_OF_INPUT });
    expect(await agent.stop()).toBe('block');
  });

  it.each(['enabled: false', 'triggers: [commit]'])('is left alone under %s', async (setting) => {
    const agent = await new GatedAgent(app, project(setting)).start();
    agent.repo.write({ 'parse.js': EVAL_OF_INPUT });
    expect(await agent.stop()).toBe('pass');
    await agent.hook('SessionEnd');
    expect(await agent.runs()).toEqual([]);
  });

  it('may tick off a fixed task while another is open, at no cost in attempts', async () => {
    const agent = await new GatedAgent(app, project('max_fix_iterations: 2')).start();
    agent.repo.write({ 'parse.js': EVAL_OF_INPUT, 'tls.js': TLS_OFF });
    const both = [1, 2].map(() => agent.hook('TaskCompleted', { task_subject: 'Parse' }));
    expect(await Promise.all(both)).toMatchObject([{ kind: 'block' }, { kind: 'block' }]);
    expect(await agent.states()).toEqual(['awaiting_approval']);
    const { tasks } = await agent.lastRun();
    const tickOff = (file: string) =>
      agent.hook('TaskCompleted', {
        task_subject: tasks.find((t) => t.finding.file === file)!.subject,
      });
    agent.repo.write({ 'parse.js': SAFE });
    expect(await tickOff('parse.js')).toEqual({ kind: 'pass' });
    expect(await tickOff('tls.js')).not.toEqual({ kind: 'pass' });
  });

  it('is held to the findings of its zen review until their code changes', async () => {
    const agent = await new GatedAgent(app, project('triggers: [zen_mcp_codereview]')).start();
    agent.repo.write({ 'div.js': 'let b;\nexport const half = (a) => a * 2;\n' });
    const prose = '[CRITICAL] div.js:2 – It doubles\n→ Fix: divide\n[LOW] div.js:1 – Unused';
    await agent.hook('PostToolUse', {
      tool_name: 'mcp__zen__codereview',
      tool_response: [{ type: 'text', text: zenResult(prose) }],
    });
    expect(await agent.stop()).toBe('block');
    expect(await agent.lastRun()).toMatchObject({
      run: { trigger: 'zen_mcp_codereview' },
      tasks: [{ subject: 'Fix business_logic_error: It doubles', finding: { priority: 'P0' } }],
    });
    agent.repo.write({ 'div.js': 'let b;\nexport const half = (a) => a / 2;\n' });
    expect(await agent.stop()).toBe('pass');
  });
});

describe('an agent that does not fix its fault', () => {
  it('is escalated without a new review, and blocked again in a later turn or session', async () => {
    const { agent, repo } = await escalatedAgent();
    expect([await agent.stop(), await agent.states()]).toEqual(['notice', ['escalated']]);
    await agent.hook('UserPromptSubmit', { prompt: 'Something else' });
    repo.write({ 'b.js': SAFE });
    expect(await agent.stop()).toBe('block');

    const next = await new GatedAgent(app, repo).start();
    repo.write({ 'c.js': SAFE });
    expect(await next.stop()).toBe('block');
  });

  it('is escalated when its session ends', async () => {
    const agent = await blockedAgent();
    await agent.hook('SessionEnd');
    expect(await agent.states()).toEqual(['escalated']);
  });

  it.each([
    [
      'dismissal',
      (runId: string) =>
        dismissFindings(app, 'lead', { runId, findings: ['TASK-101'], reason: 'Ours' }),
    ],
    ['waiver', (runId: string) => waiveRun(app, 'lead', { runId, reason: 'Ours' })],
  ])('is let through by a %s, then and later', async (_name, decide) => {
    const { agent, repo, runId } = await escalatedAgent();
    await decide(runId);
    expect(await agent.stop()).toBe('pass');
    repo.write({ 'b.js': SAFE });
    expect([await agent.stop(), await agent.states()]).toEqual(['pass', ['complete', 'complete']]);
  });

  it('leaves a run that a person can send to the fixer', async () => {
    const { runId } = await escalatedAgent(TLS_OFF);
    const { run } = await settle(app, retryRun(app, 'lead', { runId }));
    expect(run.state).toBe('ready_to_apply');
  });
});

describe('work that is not reviewed', () => {
  it('is announced and counted when the model fails', async () => {
    const model = await startScriptedModel(() => ({ status: 401 }));
    const agent = await new GatedAgent(withEnv(app, model.env), project()).start();
    agent.repo.write({ 'parse.js': SAFE });
    expect(await agent.hook('Stop')).toEqual({
      kind: 'notice',
      text: expect.stringContaining('recorded it as unreviewed'),
    });
    expect(await agent.coverage()).toMatchObject({ finished: 1, unreviewed: 1, unattended: 1 });
    await model.close();
  });

  it('is listed when the session dies, until a resumed session has it reviewed', async () => {
    const agent = await new GatedAgent(app, project()).start();
    agent.repo.write({ 'parse.js': SAFE });
    await agent.hook('SessionEnd');
    expect((await agent.coverage()).listed).toMatchObject([
      {
        title: 'Add a parser',
        reason: expect.stringMatching(/^Not reviewed/),
        run: { state: 'failed' },
      },
    ]);
    await agent.start('Go on');
    expect(await agent.stop()).toBe('pass');
    expect(await agent.coverage()).toMatchObject({ finished: 1, unreviewed: 0 });
  });

  it('is listed from a note, when not even a run could be stored', async () => {
    const missed = { sessionId: 's', cwd: '/nowhere', problem: 'No database.' };
    noteMissedWork(app.home, { ...missed, at: new Date().toISOString() });
    const { listed } = await showCoverage(app, { repositoryId: null, period: '7d' });
    expect(listed[0]).toMatchObject({ reason: 'No database.', repository: null, run: null });
  });
});
