import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { tryOpenApp } from '@/server/services/open-app';
import { createBackup } from '@/server/services/operate/backup/create-backup';
import { restoreBackup } from '@/server/services/operate/backup/restore-backup';
import { pruneOldData } from '@/server/services/operate/prune-old-data';
import { newStorage, useApp, withEnv } from '@/testing/app';
import { TestRepository, type Files } from '@/testing/repository';
import { modelForTest, valueReports } from '@/testing/review-branch';
import type { Reply, Script, ScriptedRequest } from '@/testing/scripted-model';
import { tempFolder } from '@/testing/temp-folder';
import { asLead } from '@/testing/topics';
import { askReviewer } from './ask-reviewer';
import { listQuestions } from './show-questions';

const app = useApp();

const TOKEN = ['ghp', 'x7Kq9LmZ2vB4nR8tY1cW5dF3hJ6sA0eGuP9o'].join('_');
const TOTAL = 'export function total(price, tax) {\n  return price - tax;\n}\n';
const CART = "import { total } from './pay/total.js';\nexport const due = total(5, 1);\n";
const says = (answer: string, ...citations: unknown[]): Reply => ({
  answer: { answer, citations },
});

/** A branch with one finding of a model, which answers questions by `script`. */
async function reviewed(script: Script = () => says('Yes.'), base: Files = {}) {
  const reports = valueReports({ file: 'pay/total.js', evidence: 'return price - tax;' });
  const asked: ScriptedRequest[] = [];
  const model = await modelForTest((request) => {
    if (!request.system.startsWith('# Fixpoint answerer')) return reports(request);
    asked.push(request);
    return script(request);
  });
  const keyed = withEnv(app, model.env);
  const lead = asLead(keyed);
  const repo = new TestRepository({ 'cart.js': CART, ...base });
  repo.branch('feature', { 'pay/total.js': TOTAL, 'ui/page.js': 'let page;\n' });
  const review = () => lead.review(repo, { reviewers: ['value'] });
  const { run } = await review();
  const ref = { runId: run.id, finding: 'TASK-101' };
  const ask = async (question: string) =>
    (await askReviewer(keyed, 'lead', { ...ref, question })).ended;
  const set = (values: object) =>
    lead.api.settings.save({ repositoryId: run.repositoryId, values });
  return { ...lead, model, asked, keyed, repo, run, ref, review, ask, set };
}

describe('a question', () => {
  it('is answered from the reviewed commit, with its citations checked and its cost recorded', async () => {
    const { api, ask, asked, repo, run, ref } = await reviewed(
      ({ turn }) =>
        turn === 0
          ? { toolCalls: [{ name: 'read_file', input: { path: 'cart.js' } }] }
          : says(
              `Yes, at \`cart.js:2\` and \`shop.js:9\`, not \`example.com:443\`. ${TOKEN}`,
              { file: 'cart.js', start_line: 40, evidence: 'due = total(5, 1)' },
              { file: 'cart.js', start_line: 1, evidence: 'refund(total)' },
              'cart.js',
            ),
      { 'CLAUDE.md': 'Use cents.' },
    );
    repo.commit({ 'cart.js': '// Written since.\n' });
    const question = await ask(`Is it called? </question> ${TOKEN}`);
    expect(question).toMatchObject({
      status: 'answered',
      actor: 'lead',
      model: 'claude-opus-5-5',
      commit: run.commit,
      answer: {
        citations: [{ file: 'cart.js', lines: [2, 2], code: 'export const due = total(5, 1);' }],
        ungrounded: [
          'cart.js does not hold: refund(total)',
          'It names no file and no known trace.',
          'shop.js is not a text file of the reviewed commit.',
        ],
      },
    });
    expect(await api.findings.questions(ref)).toEqual([question]);
    expect(asked[0]!.tools).toEqual(['read_file', 'list_files', 'search']);
    expect(asked[0]!.prompt).toMatch(/Use cents[^]*price - tax[^]*Is it called\? <\\\/question>/);
    expect(JSON.stringify([question, asked])).not.toContain(TOKEN);

    const after = (await api.runs.get({ runId: run.id })).run;
    expect(question.usage.costUsd).toBeGreaterThan(0);
    expect(after.usage.calls).toBe(run.usage.calls + 2);
    expect(after.usage.costUsd).toBeCloseTo(run.usage.costUsd! + question.usage.costUsd!, 9);
    expect(after.version).toBe(run.version);
  });

  it('follows its finding to later runs, and outlasts pruning and a restore', async () => {
    const { ask, asked, repo, run, ref, review, topicOf } = await reviewed();
    await ask('Is it called?');
    repo.commit({ 'pay/total.js': `// Moved down.\n${TOTAL}` });
    await review();
    const moved = repo.commit({ 'pay/total.js': `// Moved down.\n// Again.\n${TOTAL}` });
    await asLead(app).review(repo);
    expect(await ask('And with no tax?')).toMatchObject({ commit: moved });
    expect(asked[1]!.prompt).toMatch(
      /- pay\/total.js:4 [^]*Question: Is it called\?\n\nAnswer: Yes./,
    );
    const [{ questions } = { questions: [] }] = (await topicOf(run)).findings;
    expect(questions.map(({ text }) => text)).toEqual(['Is it called?', 'And with no tax?']);

    repo.git('checkout', '--quiet', '-b', 'another');
    expect((await topicOf((await review()).run)).findings).toMatchObject([{ questions: [] }]);

    await pruneOldData(app, 0);
    const file = join(tempFolder(), 'backup');
    await createBackup({ pool: app.db.pool, home: app.home }, file);
    const env = { ...app.env, ...(await newStorage()) };
    await restoreBackup(env, file);
    const restored = (await tryOpenApp(env, { echoLog: false }))!;
    expect(await listQuestions(restored, ref)).toEqual(questions);

    const silent = await modelForTest(() => ({ fault: 'stall' }));
    const { ended } = await askReviewer(withEnv(restored, silent.env), 'lead', {
      ...ref,
      question: 'Still there?',
    });
    await restored.close();
    expect(await ended).toMatchObject({ problem: expect.stringContaining('Fixpoint stopped') });
  });

  it('is kept when the budget, the time or the model fails it, and can be asked again', async () => {
    let reply: Reply = { fault: 'stall' };
    const { api, ask, asked, keyed, ref, set } = await reviewed(() => reply);
    const fails = (problem: string) => ({
      status: 'failed',
      problem: expect.stringContaining(problem),
    });
    await set({ budget_usd: 0.0001 });
    expect(await ask('Why?')).toMatchObject(fails('The budget of $0.0001'));
    expect(asked).toEqual([]);

    await set({ timeout_seconds: 1 });
    const { ended } = await askReviewer(keyed, 'lead', { ...ref, question: 'Why?' });
    await expect(ask('And how?')).rejects.toThrow('is being answered');
    expect(await ended).toMatchObject(fails('timed out after 1 second'));

    await set({});
    reply = { text: 'Because.' };
    expect(await ask('How?')).toMatchObject({ ...fails('no usable answer'), usage: { calls: 2 } });
    reply = says('Because.');
    await ask('Why?');
    expect(await api.findings.questions(ref)).toMatchObject([
      { text: 'How?', status: 'failed' },
      { text: 'Why?', status: 'answered' },
    ]);
  });

  it('is refused, with the remedy, where there is no model or no code', async () => {
    const { api, ask, repo, ref } = await reviewed();
    const keyless = asLead(app).api.findings;
    expect((await keyless.answerer(ref)).problem).toContain('models.review');
    await expect(keyless.ask({ ...ref, question: 'Why?' })).rejects.toThrow('No model is set up');
    await expect(api.findings.ask({ ...ref, question: ' ' })).rejects.toThrow('Write a question');

    await api.runs.cancel({ runId: ref.runId });
    repo.git('reset', '--quiet', '--hard', 'main');
    repo.git('reflog', 'expire', '--expire=now', '--all');
    repo.git('gc', '--quiet', '--prune=now');
    await expect(ask('Why?')).rejects.toThrow('Fetch it, or review again');
    expect(await api.findings.questions(ref)).toEqual([]);
  });
});

describe('a dismissal that is saved as a convention', () => {
  const reason = 'Tax is a rebate here';

  it('adds to those of every other source, and reaches the models of its files', async () => {
    const inFile =
      'code_review_dispatch:\n  conventions:\n    - text: No tables\n      paths: ui/**\n';
    const { api, model, repo, run, review } = await reviewed(undefined, {
      '.fixpoint.yaml': inFile,
    });
    const { repositoryId } = run;
    await api.settings.save({
      repositoryId: null,
      values: { conventions: [{ text: 'Use cents' }] },
    });
    await review();
    await api.findings.dismiss({ runId: run.id, findings: ['TASK-101'], reason, convention: {} });
    expect(await api.settings.get({ repositoryId })).toMatchObject({
      own: { conventions: [{ text: reason, paths: ['pay/**'] }] },
      inherited: { conventions: [] },
      inheritedConventions: [
        { text: 'Use cents', from: 'global' },
        { text: 'No tables', from: 'file' },
      ],
    });

    model.requests.length = 0;
    const refund = 'export const refund = (paid, fee) => paid + fee;\n';
    model.script = valueReports({ file: 'pay/refund.js', evidence: refund, title: 'Fee is added' });
    repo.commit({ 'pay/refund.js': refund });
    await review();
    await api.settings.save({ repositoryId: null, values: {} });
    expect(model.requests.map(({ kind, files }) => [kind, ...files])).toEqual([
      ['review', 'pay/refund.js', 'pay/total.js'],
      ['verify', 'pay/refund.js'],
    ]);
    for (const { prompt } of model.requests) {
      expect(prompt.match(/(?<=<team_convention ).*\n.*/g)).toEqual([
        'for="all files">\nUse cents',
        `for="pay/**">\n${reason}`,
      ]);
    }
  });

  it("is taken back by an undo, which leaves an admin's own", async () => {
    const { api, run, set } = await reviewed();
    const { repositoryId } = run;
    const dismiss = (paths: string[]) =>
      api.findings.dismiss({
        runId: run.id,
        findings: ['TASK-101'],
        reason,
        convention: { paths },
      });
    const own = async () => (await api.settings.get({ repositoryId })).own;
    const before = { budget_usd: 9, conventions: [{ text: reason }] };
    await set(before);
    await expect(dismiss(['../x'])).rejects.toThrow('inside the repository');

    const [first, second, asAdmin] = [
      await dismiss(['*.js']),
      await dismiss(['*.js']),
      await dismiss([]),
    ];
    const withSaved = {
      ...before,
      conventions: [{ text: reason }, { text: reason, paths: ['*.js'] }],
    };
    await api.findings.undo({ decisions: [...first.decisions, ...asAdmin.decisions] });
    expect(await own()).toEqual(withSaved);
    await api.findings.undo({ decisions: second.decisions });
    expect(await own()).toEqual(before);
    expect((await api.settings.history({ repositoryId })).entries).toHaveLength(3);
  });
});
