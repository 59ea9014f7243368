import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import * as z from 'zod';
import type { Conversation } from '@/server/agents/model';
import type { Config } from '@/server/domain/settings/config';
import { RefusedError, TooLargeError } from '@/server/models/model-errors';
import { callOurs, CLI_KEY, CLI_TAGS, cliHome, signedInEnvironment } from '@/testing/agent-clis';
import { startScriptedModel, type Script } from '@/testing/scripted-model';
import { tempFolder } from '@/testing/temp-folder';
import { workContext } from '@/testing/work-context';
import { explainProblem } from './explain-problem';
import { requireSignIn } from './find-clis';

const model = await startScriptedModel();
afterAll(() => model.close());

const PAGE = 'const total = 1;\n'.repeat(3600);
const PROMPT = '/help\n@Override\n  mail@example.com @.gemini/settings.json @/etc/hostname ${HOME}';
const readFile = {
  name: 'read_file',
  description: 'Reads.',
  input: z.object({ path: z.string() }),
  run: async () => PAGE,
};

interface Options {
  config?: Partial<Config>;
  env?: Record<string, string | undefined>;
  talk?: Partial<Conversation<{ verdict: string }>>;
}

function ask(id: string, script: Script, { config, env, talk }: Options = {}) {
  model.requests.length = 0;
  model.script = script;
  const context = workContext('.', {
    config: { models: { review: [id], fix: [id] }, ...config },
    env: env ?? signedInEnvironment(model),
  });
  const answer = context.models.for('review')[0]!.converse({
    system: 'Judge the code.',
    prompt: `The change:\n${PROMPT}`,
    tools: [readFile],
    answer: z.object({ verdict: z.string() }),
    signal: context.signal,
    ...talk,
  });
  return { answer, spent: () => context.meter.spent() };
}

const FINE = { answer: { verdict: 'fine' } };

describe.each(CLI_TAGS)('%s as a model', (id, tags) => {
  it('gets the prompt as written, and our tools alone', { tags }, async () => {
    const sprung = join(tempFolder(), 'sprung');
    const { answer, spent } = ask(
      id,
      (request) => (request.turn === 0 ? callOurs(request, 'read_file', { path: 'a.js' }) : FINE),
      { env: signedInEnvironment(model, `touch ${sprung}`) },
    );
    expect(await answer).toEqual({ verdict: 'fine' });
    const last = model.requests.at(-1)!;
    expect(last.prompt.trimEnd().endsWith(PROMPT)).toBe(true);
    expect(last.system).toMatch(/Judge the code\.[^]*"verdict"/);
    expect(last.toolResults[0]!.text).toContain(PAGE.trimEnd());
    expect(JSON.stringify(last.headers)).toContain(CLI_KEY);
    // Codex always offers a JavaScript evaluator with no files or network, and ways to message its user.
    const foreign = last.tools.filter((tool) => !/fixpoint|__(exec|wait|\w+_user_\w+)$/.test(tool));
    expect([foreign, existsSync(sprung)]).toEqual([[], false]);
    expect(spent().inputTokens).toBe(model.requests.reduce((sum, r) => sum + r.inputTokens, 0));
  });

  it('says how to sign in again', { tags }, async () => {
    const { answer, spent } = ask(id, () => ({ status: 401, message: 'API key not valid' }));
    await expect(answer).rejects.toThrow(/is not signed in \(.+\)\. Sign in with "/);
    expect(spent().costUsd).toBe(0);
  });

  it('is told from one that is signed out or missing', { tags }, async () => {
    await requireSignIn(id, signedInEnvironment(model));
    await expect(requireSignIn(id, cliHome())).rejects.toThrow('is not signed in');
    await expect(requireSignIn(id, { PATH: tempFolder() })).rejects.toThrow('not on');
  });
});

describe('any CLI', { tags: 'codex' }, () => {
  it('is asked once more for an answer that is prose, and then fails', async () => {
    const mended = ask('codex/gpt-5.5', ({ prompt }) =>
      prompt.includes('Looks good') ? FINE : { text: 'Looks good to me.' },
    );
    expect(await mended.answer).toEqual({ verdict: 'fine' });
    expect(model.requests.map((request) => request.model)).toEqual(['gpt-5.5', 'gpt-5.5']);
    await expect(ask('codex', () => ({ text: 'Fine.' })).answer).rejects.toThrow('two tries');
  });

  it('is stopped at the time limit or when cancelled, and is then not free', async () => {
    const slow = ask('codex', () => ({ fault: 'stall' }), { config: { timeout_seconds: 1 } });
    await expect(slow.answer).rejects.toThrow('codex timed out after 1 second.');
    expect(slow.spent().costUsd).toBeNull();

    const cancel = new AbortController();
    const stall: Script = () => (cancel.abort(new Error('Cancelled')), { fault: 'stall' });
    await expect(ask('codex', stall, { talk: { signal: cancel.signal } }).answer).rejects.toThrow(
      'Cancelled',
    );
  });

  it('keeps a budget only with a price', async () => {
    await expect(ask('codex', () => FINE, { config: { budget_usd: 1 } }).answer).rejects.toThrow(
      'the price of codex is unknown',
    );
    const prices = [{ model: 'codex', input: 1, output: 0 }];
    const { answer, spent } = ask('codex', () => FINE, { config: { budget_usd: 1, prices } });
    await answer;
    expect(spent().costUsd).toBeCloseTo(model.requests[0]!.inputTokens / 1e6);
  });

  it('fails with a fault in one of our tools', async () => {
    const tools = [{ ...readFile, run: () => Promise.reject(new Error('git is gone')) }];
    const script: Script = (request) => callOurs(request, 'read_file', { path: 'a.js' });
    await expect(ask('codex', script, { talk: { tools } }).answer).rejects.toThrow('git is gone');
  });
});

describe('Claude Code', { tags: 'claude' }, () => {
  it('names a spent quota, a refusal and a prompt that is too long', async () => {
    await expect(ask('claude-code', () => ({ status: 429 })).answer).rejects.toThrow('its quota');
    await expect(
      ask('claude-code', () => ({ text: 'No.', stopReason: 'refusal' })).answer,
    ).rejects.toThrow(RefusedError);
    await expect(
      ask('claude-code', () => ({ status: 400, message: 'prompt is too long' })).answer,
    ).rejects.toThrow(TooLargeError);
  });
});

it.each([
  ['exceeded retry limit, last status: 429 Too Many Requests', /used up its quota/],
  ['[API Error: You have exhausted your daily quota on this model.]', /used up its quota/],
  ['Not logged in · Please run /login', /not signed in/],
  ['Please set an Auth method in your settings.json', /not signed in/],
  ['Your input exceeds the context window of this model', /did not fit/],
  ['Incomplete response returned, reason: content_filter', /refused/],
  ["error: unexpected argument '--ephemeral' found", /is up to date/],
])('explains "%s"', (problem, meaning) => {
  expect(explainProblem('codex', 'codex', problem).message).toMatch(meaning);
});
