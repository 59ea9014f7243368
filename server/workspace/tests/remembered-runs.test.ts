import { describe, expect, it } from 'vitest';
import type { Config } from '@/server/domain/settings/config';
import { limitChecks, runChecks } from '@/server/workspace/checks';
import { checkedProject } from '@/testing/checked-project';
import { memoryCache, workContext } from '@/testing/work-context';
import { withIds } from './clean-results';
import { checkTree, packRun, unpackRun } from './remembered-runs';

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

it('stores 20,000 tests in under 100 kB', async () => {
  const tests = Array.from({ length: 20_000 }, (_, index) => ({
    runner: 'jest' as const,
    name: `order ${index % 977} > totals case ${index}`,
    file: `test/part-${Math.floor(index / 40)}.test.js`,
    status: 'passed' as const,
  }));
  const result = { line: 'jest', passed: true, exitCode: 0, timedOut: false, milliseconds: 1 };
  const run = { setup: [], checks: [{ ...result, output: '', tests: withIds(tests) }] };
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
