import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FAKE_GITHUB_TOKEN } from '@/testing/fake-secrets';
import { TestRepository } from '@/testing/repository';
import { workContext } from '@/testing/work-context';
import { setUpAndRun } from '@/testing/workspace';
import { MaskedOutput } from './commands';

const { path } = new TestRepository({ file: '' });
const providers = [{ name: 'local', base_url: 'http://127.0.0.1:1', key_env: 'LOCAL_PASS' }];

it('stops setup at a failure', async () => {
  const context = workContext(path, { config: { setup: ['true', 'false', 'true'] } });
  expect((await setUpAndRun(context, ':')).setup.map(({ passed }) => passed)).toEqual([
    true,
    false,
  ]);
});

it("hides a provider's key from the command, and masks secrets in its output", async () => {
  const env = { LOCAL_PASS: 'hidden', PLAIN: FAKE_GITHUB_TOKEN };
  const context = workContext(path, { config: { providers }, env });
  const { output } = await setUpAndRun(context, 'echo "<$LOCAL_PASS> $PLAIN"');
  expect(output).toBe('<> [masked]\n');
});

it('hands over the variables of pass_env, and masks them in kept and live output', async () => {
  const env = {
    NPM_TOKEN: 'abc123',
    OTHER_TOKEN: 'withheld',
    TEST_DATABASE_URL: 'pg://me:hunter2@db/test',
  };
  const live: string[] = [];
  const context = {
    ...workContext(path, {
      config: { pass_env: ['NPM_TOKEN', 'TEST_DATABASE_URL', 'UNSET'] },
      env,
    }),
    onCommand: () => (text: string) => void live.push(text),
  };
  const { output } = await setUpAndRun(
    context,
    'echo "${#NPM_TOKEN} $NPM_TOKEN <$OTHER_TOKEN> $TEST_DATABASE_URL hunter2"',
  );
  expect(output).toBe('6 [NPM_TOKEN] <> [TEST_DATABASE_URL] [TEST_DATABASE_URL]\n');
  expect(live.join('')).toBe(output);
});

it("refuses to hand over a model's key", async () => {
  const context = workContext(path, { config: { providers, pass_env: ['LOCAL_PASS'] } });
  await expect(setUpAndRun(context, ':')).rejects.toThrow("LOCAL_PASS, which is a model's key");
});

it("keeps git's numbered settings working, without those that sign in", async () => {
  const env = {
    GIT_CONFIG_COUNT: '2',
    GIT_CONFIG_KEY_0: 'http.https://example.com/.extraheader',
    GIT_CONFIG_VALUE_0: 'Authorization: basic hunter2',
    GIT_CONFIG_KEY_1: 'safe.directory',
    GIT_CONFIG_VALUE_1: '*',
  };
  const line = 'git config --list --show-scope | grep ^command; env | grep -c hunter2';
  expect((await setUpAndRun(workContext(path, { env }), line)).output).toBe(
    'command\tsafe.directory=*\n0\n',
  );
});

it('shows no part of a secret, wherever the output is split or cut', async () => {
  const context = workContext(path, { config: { pass_env: ['PASS'] }, env: { PASS: 'zqzqzqzq' } });
  const property = fc.asyncProperty(
    fc.integer({ min: 7980, max: 8010 }),
    fc.nat(8),
    async (before, at) => {
      let live = '';
      const output = new MaskedOutput(context, (text) => (live += text));
      output.append('a '.repeat(before).slice(0, before) + 'zqzqzqzq'.slice(0, at));
      output.append(`${'zqzqzqzq'.slice(at)}\n${'b\n'.repeat(5000)}`);
      expect((await output.finish()) + live).not.toMatch(/[zq]/);
      expect(live).toContain('[PASS]');
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 30 });
});
