import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { TRPCClient } from '@trpc/client';
import type { AppRouter } from '@/server/api/router';
import { EVAL_OF_INPUT, FOCUSED_TEST, TLS_OFF } from '@/testing/faulty-repository';
import { TestRepository, type Files } from '@/testing/repository';
import { reportFindings, verification, type Script } from '@/testing/scripted-model';
import { tracesFile } from '@/testing/traces';

type Api = TRPCClient<AppRouter>;
type Order = Partial<Parameters<Api['runs']['start']['mutate']>[0]>;

const PROJECT = {
  'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }\n',
  'src/sum.js': 'export const sum = (a, b) => a + b;\n',
};
const SETTINGS_FILE = 'code_review_dispatch:\n  checks: [node --test]\n';
const SWALLOWED = (name: string) =>
  `export function ${name}(store) {\n  try {\n    store.${name}();\n  } catch (error) {}\n}\n`;
const PRICE =
  'export const gross = (net) => net * 0.2;\nexport const cents = (sum) => sum * 100;\n';
const EVAL_OF_OWN_TEXT = EVAL_OF_INPUT.replaceAll('text', 'ownText');
const LINT = JSON.stringify({
  version: '2.1.0',
  runs: [
    {
      tool: { driver: { name: 'lint' } },
      results: [
        {
          ruleId: 'magic-number',
          level: 'note',
          message: { text: 'Name the number 100.' },
          locations: [
            {
              physicalLocation: {
                artifactLocation: { uri: 'src/price.js' },
                region: { startLine: 2 },
              },
            },
          ],
        },
      ],
    },
  ],
});
const BUSY = ['queued', 'reviewing', 'fixing', 'verifying'];

/** What a team might have done with Fixpoint. Each run gets a name for tests to find it by. */
export class Story {
  readonly runs: Record<string, string> = {};
  readonly shop = new TestRepository({ ...PROJECT, '.fixpoint.yaml': SETTINGS_FILE });
  readonly blog = new TestRepository(PROJECT);
  private readonly start = this.shop.git('rev-parse', 'HEAD');
  api!: Api;

  private async rest(runId: string, busy = BUSY) {
    while (busy.includes((await this.api.runs.get.query({ runId })).run.state)) await sleep(200);
  }

  private async review(name: string, order: Order = {}) {
    const { id } = await this.api.runs.start.mutate({ source: this.shop.path, ...order });
    await this.rest(id);
    return (this.runs[name] = id);
  }

  private branch(name: string, files: Files) {
    this.shop.git('checkout', '--quiet', '--detach', this.start);
    this.shop.branch(name, files, `Begin ${name}`);
  }

  private async approve(runId: string) {
    await this.api.runs.approve.mutate({ runId, guidance: 'Keep it small.' });
    await this.rest(runId);
    return runId;
  }

  private async findingIn(runId: string, file: string) {
    const { findings } = await this.api.runs.get.query({ runId });
    return { runId, findings: [findings.find((finding) => finding.file === file)!.id] };
  }

  async setUp() {
    const { repository } = await this.api.repositories.add.mutate({ source: this.shop.path });
    const { save } = this.api.settings;
    await save.mutate({ repositoryId: null, values: { max_fix_iterations: 2 } });
    await save.mutate({ repositoryId: repository.id, values: { focus_areas: ['money'] } });
    const values = { checks: ['node --test'] };
    await this.api.repositories.trust.mutate({ repositoryId: repository.id, values });
    const base64 = readFileSync('testing/reviews/handwritten.md', 'base64');
    const files = [{ name: 'handwritten.md', base64 }];
    const { reviews } = await this.api.reviews.import.mutate({
      repositoryId: repository.id,
      files,
    });
    this.runs.imported = reviews[0]!.run_id;
  }

  async pushThreeTimes() {
    const { dismiss, reopen, setPriority } = this.api.findings;
    this.branch('feat/pay', {
      'src/agent.js': TLS_OFF,
      'src/parse.js': EVAL_OF_OWN_TEXT,
      'src/save.js': SWALLOWED('save'),
      'src/load.js': SWALLOWED('load'),
      'test/sum.test.js': FOCUSED_TEST,
    });
    const first = await this.review('firstPush', { intent: 'Take payments' });
    const reason = 'Only our own text is parsed.';
    await dismiss.mutate({ ...(await this.findingIn(first, 'src/parse.js')), reason });
    this.shop.commit({
      'src/agent.js': TLS_OFF.replace('false', 'true'),
      'test/sum.test.js': FOCUSED_TEST.replace('it.only', 'it'),
    });
    await this.review('secondPush');
    this.shop.commit({ 'src/agent.js': TLS_OFF });
    const third = await this.review('thirdPush');
    await setPriority.mutate({ ...(await this.findingIn(third, 'src/save.js')), priority: 'P0' });
    await reopen.mutate({ ...(await this.findingIn(third, 'src/load.js')), asTask: true });

    this.branch('feat/copy', { 'src/parse.js': EVAL_OF_OWN_TEXT });
    await this.review('otherBranch');
    this.blog.branch('feat/pay', { 'src/parse.js': EVAL_OF_OWN_TEXT });
    await this.review('otherRepository', { source: this.blog.path });
  }

  async fix() {
    this.branch('feat/waiting', { 'src/agent.js': TLS_OFF });
    await this.review('waiting', { prNumber: 42 });
    this.branch('feat/ready', { 'src/agent.js': TLS_OFF, 'test/sum.test.js': FOCUSED_TEST });
    await this.approve(await this.review('ready'));
    this.branch('feat/applied', { 'src/agent.js': TLS_OFF });
    const applied = await this.approve(await this.review('applied'));
    await this.api.runs.applyFix.mutate({ runId: applied });
    await this.rest(applied, ['ready_to_apply']);
  }

  async reviewTraces() {
    this.branch('feat/traced', { 'src/checkout.js': 'export function checkout() {}\n' });
    const trace = { name: 'checkout', error: { type: 'Error', message: 'The bank refused.' } };
    const text = tracesFile(trace, trace, trace);
    await this.review('traced', { attachments: [{ kind: 'traces', name: 'traces.jsonl', text }] });
  }

  async giveUp() {
    for (const name of ['escalated', 'waived']) {
      this.branch(`feat/${name}`, { [`src/${name}.js`]: EVAL_OF_INPUT });
      const command = ['sh', '-c', `echo "// Looked at." >> src/${name}.js`];
      await this.approve(await this.review(name, { config: { fix_agent: { command } } }));
    }
    await this.api.runs.waive.mutate({ runId: this.runs.waived!, reason: 'It ships on Friday.' });
    this.branch('feat/cancelled', { 'src/agent.js': TLS_OFF });
    await this.api.runs.cancel.mutate({ runId: await this.review('cancelled') });
  }

  async reviewWithAModel() {
    this.branch('feat/price', { 'src/price.js': PRICE });
    await this.review('byModel', {
      attachments: [{ kind: 'sarif', name: 'lint.sarif', text: LINT }],
    });
    this.branch('feat/failed', { 'src/rules.js': EVAL_OF_INPUT });
    await this.review('failed');
  }

  async gateAnAgent() {
    const agent = { sessionId: 'session-1', cwd: this.blog.path, transcript: null };
    const { hook } = this.api.gate;
    this.blog.git('checkout', '--quiet', '-b', 'feat/agent', 'main');
    await hook.mutate({ event: { ...agent, kind: 'start' } });
    await hook.mutate({ event: { ...agent, kind: 'prompt', text: 'Call the bank.' } });
    this.blog.commit({ 'src/bank.js': TLS_OFF });
    const event = { ...agent, kind: 'stop', lastMessage: 'Done.', inBackground: false } as const;
    const step = await hook.mutate({ event });
    if (step.kind !== 'wait') throw new Error(`The gate answered ${step.kind}.`);
    await this.rest(step.runId);
    await hook.mutate({ event, awaited: step.runId });
    this.runs.gated = step.runId;
  }

  /** Last, since it leaves uncommitted work in the checkout. */
  async reviewOffABranch() {
    this.shop.git('checkout', '--quiet', 'main');
    this.shop.commit({ 'src/legacy.js': EVAL_OF_INPUT });
    await this.review('firstOnMain');
    this.shop.commit({ 'src/greeting.js': "export const greeting = 'Hello';\n" });
    await this.review('secondOnMain');
    this.branch('spike', { 'src/spike.js': TLS_OFF });
    this.shop.git('checkout', '--quiet', '--detach');
    await this.review('detached');
    this.branch('feat/draft', { 'README.md': '# Shop\n' });
    this.shop.write({ 'src/draft.js': TLS_OFF });
    await this.review('uncommitted', { uncommitted: true });
  }
}

/** One finding that holds, one that is refuted, one that quotes no real code, and one failure. */
export const storyModel: Script = ({ kind, reviewer, files, prompt }) => {
  if (kind === 'verify' && prompt.includes('Cents are rounded')) return verification('refuted');
  if (kind !== 'review') return;
  if (reviewer === 'test' && files.includes('src/rules.js')) return { status: 400 };
  if (reviewer !== 'value' || !files.includes('src/price.js')) return;
  const file = 'src/price.js';
  const [gross, cents] = PRICE.split('\n') as [string, string];
  return reportFindings(
    { file, evidence: gross, title: 'The gross price is only the tax' },
    { file, evidence: cents, title: 'Cents are rounded', category: 'code_smell' },
    { file, evidence: 'applyDiscount(order, coupon);', title: 'A coupon counts twice' },
  );
};
