import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startReview } from '@/server/services/runs/start-review';
import { settle, useApp, withEnv } from '@/testing/app';
import { FAKE_GITHUB_TOKEN } from '@/testing/fake-secrets';
import { EVAL_OF_INPUT, TLS_OFF } from '@/testing/faulty-repository';
import { GatedAgent } from '@/testing/gated-agent';
import { TestRepository } from '@/testing/repository';
import {
  reportFindings,
  startScriptedModel,
  verification,
  type Script,
} from '@/testing/scripted-model';
import { tempFolder } from '@/testing/temp-folder';

const app = useApp();
const SAFE = 'export const parse = (text) => JSON.parse(text);\n';

function project(settings = '') {
  return new TestRepository({
    'a.js': 'let a;\n',
    '.fixpoint.yaml': `code_review_dispatch: {${settings}}\n`,
  });
}

function addWorktree(repo: TestRepository, name = 'side') {
  const path = join(tempFolder(), name);
  repo.git('worktree', 'add', '--quiet', '-b', name, path);
  return path;
}

function withSubmodule() {
  const repo = project();
  repo.git(
    '-c',
    'protocol.file.allow=always',
    'submodule',
    'add',
    '--quiet',
    project().path,
    'lib',
  );
  repo.commit({});
  return { repo, lib: join(repo.path, 'lib') };
}

/** A transcript as Claude Code writes it, and the field by which a payload names it. */
function newTranscript() {
  const transcript_path = join(tempFolder(), 'session.jsonl');
  function call(name: string, input: object, file = transcript_path) {
    const entry = { type: 'assistant', message: { content: [{ type: 'tool_use', name, input }] } };
    mkdirSync(dirname(file), { recursive: true });
    appendFileSync(file, `${JSON.stringify(entry)}\n`);
  }
  return {
    named: { transcript_path },
    call,
    ofSubagent: transcript_path.replace('.jsonl', '/subagents/a.jsonl'),
  };
}

async function filesOf(agent: GatedAgent) {
  const runs = await Promise.all((await agent.runs()).map((run) => settle(app, run)));
  return runs.map(({ run, files }) => files.map(({ path }) => join(run.checkout, path))).flat();
}

async function agentWithModel(script?: Script, settings?: string) {
  const model = await startScriptedModel(script);
  onTestFinished(() => model.close());
  const keyed = withEnv(app, model.env);
  return { model, keyed, agent: new GatedAgent(keyed, project(settings)) };
}

describe('what the session changed', () => {
  it('is reviewed when its shell stands in a submodule', async () => {
    const { repo, lib } = withSubmodule();
    const agent = await new GatedAgent(app, repo).start();
    repo.write({ 'parse.js': EVAL_OF_INPUT });
    expect(await agent.says({ cwd: lib })).toContain(`block: In ${repo.path}:`);
    expect(await filesOf(agent)).toEqual([join(repo.path, 'parse.js')]);
  });

  it('is reviewed from a submodule even where its start was not seen', async () => {
    const { repo, lib } = withSubmodule();
    repo.write({ 'parse.js': EVAL_OF_INPUT });
    expect(await new GatedAgent(app, repo).says({ cwd: lib })).toMatch(/^block/);
  });

  it('includes edits inside a submodule, in one answer with the rest', async () => {
    const { repo, lib } = withSubmodule();
    const agent = await new GatedAgent(app, repo).start();
    repo.write({ 'lib/parse.js': EVAL_OF_INPUT, 'tls.js': TLS_OFF });
    expect(await agent.says()).toMatch(new RegExp(`^block: .*tls.js.*In ${lib}:.*parse.js`, 's'));
    repo.write({ 'lib/parse.js': null, 'tls.js': null });
    expect(await agent.says()).toBe('pass');
  });

  it('leaves out a repository that it only visits', async () => {
    const other = project();
    other.branch('theirs', { 'theirs.js': EVAL_OF_INPUT });
    other.write({ 'dirty.js': TLS_OFF });
    const agent = await new GatedAgent(app, project()).start();
    agent.repo.write({ 'parse.js': SAFE });
    expect(await agent.says({ cwd: other.path })).toBe('pass');
    expect(await filesOf(agent)).toEqual([join(agent.repo.path, 'parse.js')]);
  });

  it("includes its edits in another repository, and not a person's older ones there", async () => {
    const [other, { named, call, ofSubagent }] = [project(), newTranscript()];
    other.write({ 'mine.js': TLS_OFF });
    const agent = await new GatedAgent(app, project()).start();
    other.write({ 'parse.js': EVAL_OF_INPUT });
    call('Write', { file_path: join(other.path, 'parse.js') }, ofSubagent);
    expect(await agent.says(named)).toContain(`block: In ${other.path}:`);
    expect(await filesOf(agent)).toEqual([join(other.path, 'parse.js')]);
  });

  it('includes commits in a worktree that it made, under the settings that it began with', async () => {
    const [agent, { named, call }] = [
      await new GatedAgent(app, project()).start(),
      newTranscript(),
    ];
    agent.repo.commit({ '.fixpoint.yaml': 'code_review_dispatch: {enabled: false}\n' });
    const side = addWorktree(agent.repo);
    writeFileSync(join(side, 'parse.js'), EVAL_OF_INPUT);
    agent.repo.git('-C', side, 'add', '.');
    agent.repo.git('-C', side, 'commit', '--message', 'Parse');
    call('Bash', { command: 'cd ../side && git commit -am Parse' });
    expect(await agent.says(named)).toContain(`block: In ${side}:`);
    expect((await agent.runs()).map(({ branch }) => branch)).toEqual(['main', 'side']);

    agent.repo.git('worktree', 'remove', '--force', side);
    expect(await agent.says(named)).toBe('pass');
  });

  it('leaves out a worktree that its transcript never names, or that another agent works in', async () => {
    const [repo, { named, call }] = [project(), newTranscript()];
    const side = addWorktree(repo);
    const agent = await new GatedAgent(app, repo).start();
    writeFileSync(join(side, 'parse.js'), EVAL_OF_INPUT);
    call('Bash', { command: 'ls' });
    expect(await agent.says(named)).toBe('pass');
    await new GatedAgent(app, repo).hook('UserPromptSubmit', { cwd: side, prompt: 'Parse' });
    expect([await agent.says(), await agent.runs()]).toEqual(['pass', []]);
  });

  it("takes in a worktree with no transcript to go by, but not a person's later edits there", async () => {
    const repo = project();
    const side = addWorktree(repo);
    const agent = await new GatedAgent(app, repo).start();
    writeFileSync(join(side, 'parse.js'), SAFE);
    expect([await agent.says(), await agent.says()]).toEqual(['pass', 'pass']);
    writeFileSync(join(side, 'mine.js'), EVAL_OF_INPUT);
    await agent.hook('UserPromptSubmit', { prompt: 'Go on' });
    expect(await agent.says()).toBe('pass');
    expect(await filesOf(agent)).toEqual([join(side, 'parse.js')]);
  });

  it('is recorded as unreviewed in a worktree too, when the session dies', async () => {
    const agent = await new GatedAgent(app, project()).start();
    writeFileSync(join(addWorktree(agent.repo), 'parse.js'), SAFE);
    await agent.hook('SessionEnd');
    expect(await agent.runs()).toMatchObject([{ branch: 'side', state: 'failed' }]);
  });
});

describe('the intent', () => {
  it('holds the request and the proposal that "yes go ahead" agrees to', async () => {
    const { agent, model } = await agentWithModel();
    await agent.start('How should we read the settings?');
    await agent.says({ last_assistant_message: 'I would parse them as JSON.' });
    await agent.hook('UserPromptSubmit', { prompt: 'yes go ahead' });
    agent.repo.write({ 'parse.js': SAFE });
    await agent.says({ last_assistant_message: 'It is flawless.' });
    const intent = [
      'Earlier, the user said:\nHow should we read the settings?',
      'The agent answered:\nI would parse them as JSON.',
      'The user now says:\nyes go ahead',
    ].join('\n\n');
    expect(await agent.runs()).toMatchObject([
      { title: 'How should we read the settings?', intent },
    ]);
    expect(JSON.stringify(model.requests[0]?.body)).toContain('I would parse them as JSON.');
  });

  it('holds the plan of plan mode', async () => {
    const [agent, { named, call }] = [
      await new GatedAgent(app, project()).start(),
      newTranscript(),
    ];
    call('ExitPlanMode', { plan: 'Use eval.' });
    call('ExitPlanMode', { plan: 'Use JSON.parse.' });
    agent.repo.write({ 'parse.js': SAFE });
    await agent.says(named);
    expect((await agent.runs())[0]?.intent).toBe(
      "The user now says:\nAdd a parser\n\nThe agent's plan:\nUse JSON.parse.",
    );
  });
});

describe('an agent that disputes a finding', () => {
  const PLEA = { last_assistant_message: 'The caller has already checked the text.' };
  const isHearing = ({ prompt }: { prompt: string }) =>
    prompt.includes('<dispute>\nThe caller has');

  async function disputing(verdict: 'confirmed' | 'refuted', code = SAFE) {
    const { agent, model } = await agentWithModel((request) => {
      if (isHearing(request)) return verification(verdict);
      const isSeen =
        code === SAFE && request.reviewer === 'value' && request.files.includes('parse.js');
      return isSeen ? reportFindings({ file: 'parse.js', evidence: SAFE.trim() }) : undefined;
    });
    await agent.start();
    agent.repo.write({ 'parse.js': code });
    expect(await agent.stop()).toBe('block');
    model.requests.length = 0;
    return { agent, model, said: await agent.says(PLEA) };
  }

  it('is heard once, and then a person decides, in later turns too', async () => {
    const { agent, model, said } = await disputing('confirmed');
    expect(said).toMatch(
      /^notice: Fixpoint escalated.*It said: “The caller.*The verifier upholds/s,
    );
    expect(await agent.says(PLEA)).toMatch(/^notice: Fixpoint escalated/);
    expect(model.requests.map(isHearing)).toEqual([true]);

    await agent.hook('UserPromptSubmit', { prompt: 'Now something else' });
    agent.repo.write({ 'b.js': 'let b;\n' });
    expect(await agent.says()).toMatch(/^notice: Fixpoint escalated/);
    agent.repo.write({ 'tls.js': TLS_OFF });
    const blocked = await agent.says();
    expect([blocked.includes('in tls.js'), blocked.includes('in parse.js')]).toEqual([true, false]);
  });

  it('passes if the verifier agrees, and the user is told', async () => {
    const { agent, said } = await disputing('refuted');
    expect(said).toMatch(
      /^notice: .*disputed “The result is wrong”, and the verifier withdrew it/s,
    );
    expect(await agent.states()).toEqual(['superseded', 'complete']);
  });

  it('cannot argue away what a rule found', async () => {
    const { agent, said } = await disputing('refuted', EVAL_OF_INPUT);
    expect(said).toContain('The verifier sides with the agent, but cannot withdraw');
    expect(await agent.states()).toEqual(['superseded', 'escalated']);
  });

  it('goes straight to a person where there is no model, but not while it has work in the background', async () => {
    const agent = await new GatedAgent(app, project()).start();
    agent.repo.write({ 'parse.js': EVAL_OF_INPUT });
    await agent.stop();
    expect(await agent.says({ ...PLEA, background_tasks: [{ id: '1' }] })).toMatch(/^block/);
    expect(await agent.says(PLEA)).toMatch(/^notice: Fixpoint escalated/);
    expect(await agent.states()).toEqual(['escalated']);
  });
});

describe('a change to prose alone', () => {
  it('costs no model call, until a person asks for a review', async () => {
    const { agent, model, keyed } = await agentWithModel();
    await agent.start();
    agent.repo.write({ 'README.md': 'Parses.\n', 'docs/use.rst': 'Call it.\n' });
    expect([await agent.says(), model.requests]).toEqual(['pass', []]);
    expect((await agent.lastRun()).run.warnings).toEqual([expect.stringContaining('Only prose')]);
    await settle(
      keyed,
      startReview(keyed, 'lead', { source: agent.repo.path, uncommitted: true, base: 'HEAD' }),
    );
    expect(model.requests).not.toEqual([]);
  });

  it('is still searched for secrets, and their removal costs no call either', async () => {
    const { agent, model } = await agentWithModel();
    await agent.start();
    agent.repo.write({ 'README.md': `Sign in with ${FAKE_GITHUB_TOKEN}\n` });
    expect(await agent.stop()).toBe('block');
    agent.repo.write({ 'README.md': 'Sign in with your token.\n' });
    expect([await agent.says(), model.requests]).toEqual(['pass', []]);
  });

  it.each([
    ['README.md', 'review_prose: true'],
    ['requirements.txt', ''],
    ['CLAUDE.md', ''],
  ])('is read by a model in %s under {%s}', async (path, settings) => {
    const { agent, model } = await agentWithModel(undefined, settings);
    await agent.start();
    agent.repo.write({ [path]: 'flask\n' });
    await agent.stop();
    expect(model.requests[0]?.files).toEqual([path]);
  });
});

it('says once that code went unread', async () => {
  const agent = await new GatedAgent(app, project()).start();
  agent.repo.write({ 'pay.php': '<?php eval($x);\n', 'vendor/pay.js': EVAL_OF_INPUT });
  expect(await agent.hook('TaskCompleted', { task_subject: 'Pay' })).toEqual({ kind: 'pass' });
  expect(await agent.says()).toMatch(
    /^notice: .*could only search pay.php for secrets.*went unread: vendor\/pay.js \(Vendored code\)/s,
  );
  expect(await agent.says()).toBe('pass');
});
