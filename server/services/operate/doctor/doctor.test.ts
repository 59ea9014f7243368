import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DEFAULT_CONFIG } from '@/server/domain/settings/config';
import { saveSettings } from '@/server/services/settings/edit-settings';
import { useApp, withEnv } from '@/testing/app';
import { modelForTest } from '@/testing/review-branch';
import { tempFolder } from '@/testing/temp-folder';
import { sandboxOn } from '@/testing/workspace';
import { checkCommands } from './check-commands';
import { checkInstance } from './check-instance';
import { checkDataFolder, checkGit, checkNode } from './check-machine';

describe('this machine', () => {
  it.each([
    ['git version 2.9.5', 'failed'],
    ['git version 2.34.1', 'warning'],
    ['git version 2.39.5 (Apple Git-154)', 'ok'],
  ])('judges "%s" as %s', async (answer, status) => {
    const PATH = tempFolder();
    writeFileSync(join(PATH, 'git'), `#!/bin/sh\necho '${answer}'\n`, { mode: 0o755 });
    expect((await checkGit({ PATH })).status).toBe(status);
  });

  it('gives each failure its remedy', async () => {
    const file = join(tempFolder(), 'file');
    writeFileSync(file, '');
    expect([
      checkNode('20.9.0'),
      await checkGit({ PATH: tempFolder() }),
      checkDataFolder({ FIXPOINT_HOME: file }),
    ]).toMatchObject([
      { status: 'failed', remedy: 'Install Node 20.19 or later.' },
      { status: 'failed', remedy: 'Install git 2.38 or later.' },
      { status: 'failed', remedy: 'Set FIXPOINT_HOME to a folder you can write to.' },
    ]);
  });
});

describe('commands', () => {
  const config = { ...DEFAULT_CONFIG, checks: ['npm test'] };

  it('need a sandbox only if it is asked for', { tags: 'linux' }, async () => {
    const env = { PATH: tempFolder() };
    const remedy = expect.stringContaining('apt install bubblewrap');
    expect(await checkCommands(env, config)).toMatchObject([{ status: 'warning', remedy }]);
    expect(
      await checkCommands(env, { ...config, sandbox: sandboxOn(), pass_env: ['NPM_TOKEN'] }),
    ).toMatchObject([
      { name: 'Sandbox', status: 'failed', remedy },
      { name: 'pass_env', status: 'warning', detail: 'NPM_TOKEN is not set.' },
    ]);
  });

  it('are said to run unconfined beside a sandbox that works', { tags: 'sandbox' }, async () => {
    expect(await checkCommands(process.env, config)).toMatchObject([
      { status: 'warning', remedy: expect.stringContaining('sandbox.enabled') },
    ]);
    expect(await checkCommands(process.env, { ...config, sandbox: sandboxOn() })).toMatchObject([
      { status: 'ok' },
    ]);
  });
});

describe('the instance', () => {
  const app = useApp();
  const check = (env = {}) => checkInstance(withEnv(app, { PATH: tempFolder(), ...env }), null);
  const verdicts = (checks: Awaited<ReturnType<typeof check>>) =>
    checks.map(({ name, status }) => `${status} ${name}`);

  it('is healthy without a key', async () => {
    expect(verdicts(await check())).toEqual([
      'ok Database',
      'warning ANTHROPIC_API_KEY',
      'ok Claude Code',
      'ok Sandbox',
    ]);
  });

  it('asks only about the models whose key is set, and never shows a key', async () => {
    const server = await modelForTest();
    server.catalogue = { 'claude-new': {}, 'claude-old': { lifecycle: 'deprecated' } };
    const models = { review: ['claude-new', 'claude-old', 'claude-typo'], fix: ['gemini-x'] };
    const values = { models, fix_agent: 'claude-code' as const };
    await saveSettings(app, 'test', { repositoryId: null, values });

    const checks = await check(server.env);
    expect(verdicts(checks)).toEqual([
      'ok Database',
      'ok ANTHROPIC_API_KEY',
      'failed GEMINI_API_KEY',
      'ok claude-new',
      'warning claude-old',
      'failed claude-typo',
      'failed Claude Code',
      'ok Sandbox',
    ]);
    expect(JSON.stringify(checks)).not.toContain(server.env.ANTHROPIC_API_KEY);
  });
});
