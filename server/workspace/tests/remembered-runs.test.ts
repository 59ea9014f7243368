import { describe, expect, it } from 'vitest';
import type { Config } from '@/server/domain/settings/config';
import { limitChecks, runChecks } from '@/server/workspace/checks';
import { checkedProject } from '@/testing/checked-project';
import { memoryCache, workContext } from '@/testing/work-context';
import { withIds } from './clean-results';
import { checkBefore, checkTree, packRun, unpackRun } from './remembered-runs';

describe("a tree's results", () => {
  const { repo, commit } = checkedProject({ 'a.test.js': "require('node:test')('one');\n" }, {});
  const request = { tree: repo.git('rev-parse', 'HEAD^{tree}'), parent: commit, label: 'Checks' };
  const config = { checks: ['node --test'], pass_env: ['REGION'] };

  async function checkTwice(first: Partial<Config>, second: Partial<Config>, env = {}) {
    const cache = memoryCache();
    const earlier = await checkTree(workContext(repo.path, { cache, config: first }), request);
    const context = { ...workContext(repo.path, { cache, config: second, env }), runId: 'run-2' };
    const later = await checkTree(context, request);
    return { context, earlier, later, spans: context.reported.spans };
  }

  it('are remembered whole by a later run, but not by runChecks', async () => {
    const { context, earlier, later, spans } = await checkTwice(config, config);
    expect([later, spans]).toEqual([{ ...earlier, remembered: true }, []]);
    await runChecks(context, commit, 'Trying');
    expect(spans).toEqual(['Trying']);
  });

  it.each([
    ['setup', { setup: ['true'] }, {}],
    ['check', { checks: ['node --test a.test.js'] }, {}],
    ['passed variable', {}, { REGION: 'north' }],
  ])('do not hold for another %s', async (_what, change, env) => {
    expect((await checkTwice(config, { ...config, ...change }, env)).spans).toEqual(['Checks']);
  });

  it('are not remembered where they fail', async () => {
    const failing = { checks: ['false'] };
    expect((await checkTwice(failing, failing)).spans).toEqual(['Checks']);
  });
});

describe('the results before a fix', () => {
  const { repo, commit } = checkedProject({ 'a.txt': '' }, {});
  const checks = ['exit 1', 'exit 0', 'exit 2'];

  async function checkAgain(config: Partial<Config>, runId = 'run-1') {
    const cache = memoryCache();
    await checkBefore(workContext(repo.path, { cache, config: { checks } }), commit);
    const context = { ...workContext(repo.path, { cache, config: { checks, ...config } }), runId };
    const run = await checkBefore(context, commit);
    return [run.checks.map(({ exitCode }) => exitCode), context.reported.spans.length];
  }

  it('hold with their failures for the rest of the run, and for fewer checks', async () => {
    expect(await checkAgain({})).toEqual([[1, 0, 2], 0]);
    expect(await checkAgain({ checks: ['exit 2'] })).toEqual([[2], 0]);
  });

  it('do not hold for another run, another check or another time limit', async () => {
    expect(await checkAgain({}, 'run-2')).toEqual([[1, 0, 2], 1]);
    expect(await checkAgain({ checks: ['exit 2', 'exit 3'] })).toEqual([[2, 3], 1]);
    expect(await checkAgain({ check_timeout_seconds: 900 })).toEqual([[1, 0, 2], 1]);
  });
});

it('stores 20,000 tests in under 100 kB', async () => {
  const tests = Array.from({ length: 20_000 }, (_, index) => ({
    runner: 'jest' as const,
    name: `order ${index % 977} > totals case ${index}`,
    file: `test/part-${Math.floor(index / 40)}.test.js`,
    status: 'passed' as const,
  }));
  const result = { line: 'jest', passed: true, exitCode: 0, timedOut: false, milliseconds: 1 };
  const run = { setup: [], checks: [{ ...result, output: '', tests: await withIds(tests) }] };
  const packed = await packRun(run);
  expect(packed.length).toBeLessThan(100_000);
  expect(await unpackRun(packed)).toEqual(run);
});

it.each([
  ['api/a.py', ['always', 'api']],
  ['web/.env.example', ['always', 'web']],
  ['package.json', ['always', 'web']],
  ['apiary/a.py', ['always']],
])('limits the checks by their paths, for %s', (changed, lines) => {
  const checks = [
    'always',
    { run: 'api', paths: ['api/'] },
    { run: 'web', paths: ['web/**', '*.json'] },
  ];
  const { config } = limitChecks(workContext('.', { config: { checks } }), [changed]);
  expect(config.checks).toMatchObject(lines.map((run) => ({ run })));
});
