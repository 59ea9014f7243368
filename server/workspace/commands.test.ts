import { expect, it } from 'vitest';
import { FAKE_GITHUB_TOKEN } from '@/testing/fake-secrets';
import { tempFolder } from '@/testing/temp-folder';
import { workContext } from '@/testing/work-context';
import { runCommand, runCommands } from './commands';

const folder = tempFolder();

it('stops setup at a failure, and runs every check', async () => {
  const lines = ['true', 'false', 'true'];
  const context = workContext(folder, { config: { setup: lines, checks: lines } });
  const passes = async (stage: 'setup' | 'checks') =>
    (await runCommands(context, folder, stage)).map(({ passed }) => passed);
  expect(await passes('setup')).toEqual([true, false]);
  expect(await passes('checks')).toEqual([true, false, true]);
});

it("hides a provider's key from the command, and masks secrets in its output", async () => {
  const providers = [{ name: 'local', base_url: 'http://127.0.0.1:1', key_env: 'LOCAL_PASS' }];
  const env = { LOCAL_PASS: 'hidden', PLAIN: FAKE_GITHUB_TOKEN };
  const context = workContext(folder, { config: { providers }, env });
  const { output } = await runCommand(context, folder, 'echo "<$LOCAL_PASS> $PLAIN"');
  expect(output).toBe('<> [masked]\n');
});
