import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import type { ConfigLayer } from '@/server/domain/settings/config';
import type { App } from '@/server/services/app';
import { addRepository } from '@/server/services/repositories/add-repository';
import { describeRepository } from '@/server/services/repositories/describe-repository';
import { saveSettings } from '@/server/services/settings/edit-settings';
import { trustSettings } from '@/server/services/settings/trust-settings';
import { currentSettings } from '@/server/store/settings';
import { openTestApp, useApp, withEnv } from '@/testing/app';
import { TestRepository, type Files } from '@/testing/repository';
import { tempFolder } from '@/testing/temp-folder';
import { pathWithoutSandbox } from '@/testing/without-sandbox';
import { sweepTryouts } from './run-pass';
import { showTryout } from './show-tryout';
import { cancelTryout, confirmTryout, startTryout, tryUnconfined } from './try-commands';
import { runningPass, type Commands } from './tryout';

const shared = useApp();
const PATIENCE = { timeout: 60_000 };

async function project(app: App, files: Files = { 'a.txt': 'on main\n' }, values?: ConfigLayer) {
  const repo = new TestRepository(files);
  const repositoryId = (await addRepository(app, repo.path)).repository.id;
  if (values) await saveSettings(app, 'test', { repositoryId, values });
  const shown = () => showTryout(app, repositoryId)!;
  const ref = () => ({ repositoryId, tryoutId: shown().id });
  const ended = async () => {
    await runningPass(app.tryouts.get(repositoryId)!)?.done;
    return shown();
  };
  const start = (commands: Partial<Commands>) =>
    startTryout(app, 'test', { repositoryId, setup: [], checks: [], ...commands });
  return {
    repo,
    repositoryId,
    shown,
    ref,
    ended,
    start,
    attempt: (commands: Partial<Commands>) => start(commands).then(ended),
    startUnconfined: () => tryUnconfined(app, 'test', ref()),
    confirm: () => confirmTryout(app, 'test', ref()),
    saved: () => currentSettings(app.db, repositoryId),
  };
}

const leftovers = (app: App) => readdirSync(join(app.home, 'tryouts'));

describe('with a sandbox', { tags: 'sandbox' }, () => {
  it('runs on the default branch, and confirming saves those commands with the sandbox on', async () => {
    const { repo, attempt, confirm, saved, shown } = await project(shared);
    const { base } = repo.branch('feat', { 'a.txt': 'on the branch\n' });
    const commands = {
      setup: ['cp a.txt b.txt'],
      checks: [{ run: 'cat b.txt', paths: ['api/**'] }],
    };
    expect(await attempt(commands)).toMatchObject({
      branch: 'main',
      commit: base,
      verdict: { kind: 'worked' },
      unconfined: null,
      sandboxed: {
        lines: [
          { kind: 'setup', line: 'cp a.txt b.txt', result: { passed: true } },
          { kind: 'check', line: 'cat b.txt', result: { output: 'on main\n', counts: null } },
        ],
      },
    });
    expect(await saved()).toEqual({});
    expect(leftovers(shared)).toEqual([]);
    await confirm();
    expect(await saved()).toEqual({ ...commands, sandbox: { enabled: true } });
    expect(shown()).toBeNull();
  });

  it('leaves the sandbox off for a check that passes only without it', async () => {
    const outside = join(shared.home, 'fixture.txt');
    writeFileSync(outside, 'x');
    const { attempt, startUnconfined, ended, confirm, saved } = await project(shared);
    const checks = [`cat ${outside}`];
    expect((await attempt({ checks })).verdict).toEqual({ kind: 'not_compared' });
    startUnconfined();
    expect((await ended()).verdict).toEqual({ kind: 'broke', lines: checks, tests: [] });
    await confirm();
    expect(await saved()).toEqual({ checks });
  });

  it('names a test that already fails, and does not blame the sandbox for it', async () => {
    const { attempt, startUnconfined, ended, confirm, saved } = await project(shared, {
      'sum.test.mjs': `import { it } from 'node:test';
        it('adds', () => {});
        it('rounds', () => { throw new Error('off by one'); });`,
    });
    const { sandboxed } = await attempt({ checks: ['node --test'] });
    const failing = [{ name: 'rounds', message: expect.stringContaining('off by one') }];
    expect(sandboxed).toMatchObject({
      lines: [{ result: { counts: { passed: 1, failed: 1, skipped: 0 }, failing } }],
    });
    startUnconfined();
    expect((await ended()).verdict).toEqual({ kind: 'worked', failingEitherWay: 1 });
    await confirm();
    expect(await saved()).toEqual({ checks: ['node --test'], sandbox: { enabled: true } });
  });

  it('runs nothing from an untrusted file, and keeps trusted commands inherited', async () => {
    const { repositoryId, attempt, confirm, saved } = await project(shared, {
      '.fixpoint.yaml': 'code_review_dispatch: {setup: [touch ran], checks: [test -e ran]}',
    });
    expect((await attempt({ checks: ['test ! -e ran'] })).verdict?.kind).toBe('worked');

    const { untrusted } = await describeRepository(shared, { repositoryId });
    await trustSettings(shared, 'test', { repositoryId, values: untrusted!.values });
    await attempt({ setup: ['touch ran'], checks: ['test -e ran'] });
    await confirm();
    expect(await saved()).toEqual({ sandbox: { enabled: true } });
  });

  it('shows output as it comes, masked, and takes one tryout at a time', async () => {
    const app = withEnv(shared, { NPM_TOKEN: 'not-a-real-value' });
    const { start, shown, ref, confirm } = await project(app, undefined, {
      pass_env: ['NPM_TOKEN'],
    });
    const checks = ['printf "\\033[31mred\\033[0m %s\\n" "$NPM_TOKEN"; sleep 600'];
    const starts = await Promise.allSettled([start({ checks }), start({ checks })]);
    expect(starts.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
    const log = `$ ${checks[0]}\nred [NPM_TOKEN]\n`;
    await vi.waitFor(
      () => expect(shown().sandboxed).toMatchObject({ state: 'running', line: checks[0], log }),
      PATIENCE,
    );
    await expect(confirm()).rejects.toThrow('Wait for them to end');
    await sweepTryouts(app);
    expect(leftovers(app)).toHaveLength(1);

    await cancelTryout(app, ref());
    expect(shown()).toMatchObject({ sandboxed: { state: 'cancelled', log }, verdict: null });
    expect(leftovers(app)).toEqual([]);
    await expect(confirm()).rejects.toThrow('have not run to their end');
  });
});

describe('without a sandbox', { tags: 'linux' }, () => {
  const lacking = (app = shared) => withEnv(app, { PATH: pathWithoutSandbox() });

  it('runs nothing until asked to, and never turns the sandbox on or off', async () => {
    const mark = join(tempFolder(), 'ran');
    const checks = [`echo > ${mark}`];
    for (const values of [{}, { sandbox: { enabled: true } }]) {
      const tried = await project(lacking(), undefined, values);
      expect((await tried.attempt({ checks })).sandboxed).toMatchObject({
        state: 'no_sandbox',
        problem: expect.stringContaining('bubblewrap'),
      });
      expect(existsSync(mark)).toBe('sandbox' in values);
      tried.startUnconfined();
      expect(await tried.ended()).toMatchObject({
        unconfined: { state: 'finished' },
        verdict: null,
      });
      await tried.confirm();
      expect(await tried.saved()).toEqual({ ...values, checks });
    }
  });

  it('says which lines a failed setup kept from running', async () => {
    const { attempt, startUnconfined, ended } = await project(lacking());
    await attempt({ setup: ['exit 3', 'true'], checks: ['true'] });
    startUnconfined();
    expect((await ended()).unconfined).toMatchObject({
      lines: [{ result: { exitCode: 3 } }, { result: null }, { kind: 'check', result: null }],
    });
  });

  it('refuses to confirm older results, or over what someone saved meanwhile', async () => {
    const app = lacking();
    const { repositoryId, attempt, startUnconfined, ended, ref, confirm, saved } =
      await project(app);
    await attempt({ checks: ['echo first'] });
    const older = ref();
    await attempt({ checks: ['echo second'] });
    startUnconfined();
    await ended();
    await expect(confirmTryout(app, 'test', older)).rejects.toThrow('These results are gone');
    await saveSettings(app, 'other', { repositoryId, values: { checks: ['make'] } });
    await expect(confirm()).rejects.toThrow('Someone changed checks');
    expect(await saved()).toEqual({ checks: ['make'] });
  });

  it('bounds the log, and ends the commands when the server closes', async () => {
    const app = lacking(await openTestApp());
    const { attempt, startUnconfined, shown } = await project(app);
    const pidFile = join(tempFolder(), 'pid');
    const flood = `node -e "console.log('line\\n'.repeat(50000))"`;
    await attempt({ checks: [`echo $$ > ${pidFile}; ${flood}; echo done; exec sleep 600`] });
    startUnconfined();
    const log = () => (shown().unconfined as { log: string }).log;
    await vi.waitFor(() => expect(log().slice(-6)).toBe('\ndone\n'), PATIENCE);
    expect(log().length).toBeLessThan(101_000);

    await app.close();
    expect(() => process.kill(Number(readFileSync(pidFile, 'utf8')), 0)).toThrow('ESRCH');
    expect(leftovers(app)).toEqual([]);
  });
});

it('removes the folder that a killed server left', async () => {
  mkdirSync(join(shared.home, 'tryouts', 'old', 'worktree'), { recursive: true });
  await sweepTryouts(shared);
  expect(leftovers(shared)).toEqual([]);
});

it('refuses a repository that has no commit', async () => {
  const { repository } = await addRepository(shared, new TestRepository().path);
  await expect(
    startTryout(shared, 'test', { repositoryId: repository.id, setup: [], checks: ['true'] }),
  ).rejects.toThrow('no commit');
});
