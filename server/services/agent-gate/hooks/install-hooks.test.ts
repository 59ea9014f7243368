import { chmodSync, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { TestRepository } from '@/testing/repository';
import { tempFolder } from '@/testing/temp-folder';
import { installHooks, type Installation } from './install-hooks';

const SETTINGS = '.claude/settings.json';
const HOOK = '.git/hooks/post-commit';

function install({ path }: TestRepository, order: Partial<Installation> = {}) {
  return installHooks({ path, command: 'fixpoint hook', local: false, undo: false, ...order });
}

it('keeps what is there, changes nothing the second time, and is undone exactly', async () => {
  const theirs = { hooks: [{ type: 'command', command: 'say done' }] };
  const settings = `${JSON.stringify({ model: 'opus', hooks: { Stop: [theirs] } }, null, '\t')}\n`;
  const script = '#!/usr/bin/env bash\necho mine\nexit 0\n';
  const repo = new TestRepository({ [SETTINGS]: settings });
  repo.write({ [HOOK]: script });
  chmodSync(join(repo.path, HOOK), 0o750);

  await install(repo);
  const once = [repo.read(SETTINGS), repo.read(HOOK)];
  expect(JSON.parse(repo.read(SETTINGS))).toMatchObject({
    model: 'opus',
    hooks: {
      Stop: [theirs, { hooks: [{ type: 'command', command: 'fixpoint hook', timeout: 600 }] }],
    },
  });
  await install(repo, { command: "'/bin/node' '/else where/fixpoint.js' hook" });
  await install(repo);
  expect([repo.read(SETTINGS), repo.read(HOOK)]).toEqual(once);

  await install(repo, { undo: true });
  expect([repo.read(SETTINGS), repo.read(HOOK)]).toEqual([settings, script]);
  expect(statSync(join(repo.path, HOOK)).mode & 0o777).toBe(0o750);
});

it('leaves nothing behind where there was nothing', async () => {
  const repo = new TestRepository({ 'a.js': '' });
  await install(repo, { local: true });
  await install(repo, { undo: true });
  expect(['.claude', HOOK].filter((path) => existsSync(join(repo.path, path)))).toEqual([]);
});

it("gates Codex and Gemini CLI, keeps a file's comments, and undoes one or all", async () => {
  const gemini = '{\r\n    // Ours\r\n    "model": { "name": "pro" }\r\n}\r\n';
  const repo = new TestRepository({ 'a.js': '' });
  repo.write({ '.gemini/settings.json': gemini });
  await install(repo, { agents: ['codex', 'gemini-cli'] });
  expect(repo.read('.gemini/settings.json')).toMatch(/\/\/ Ours\r\n[^]*"timeout": 600000\r\n/);
  expect(JSON.parse(repo.read('.codex/hooks.json')).hooks.Stop).toHaveLength(1);
  const present = () =>
    ['.claude', '.codex', HOOK].filter((path) => existsSync(join(repo.path, path)));
  expect(present()).toEqual(['.codex', HOOK]);

  await install(repo, { agents: ['codex'], undo: true });
  expect(present()).toEqual([HOOK]);
  await install(repo, { undo: true });
  expect(present()).toEqual([]);
  expect(repo.read('.gemini/settings.json').replace(/\s/g, '')).toBe(gemini.replace(/\s/g, ''));
  await expect(install(repo, { agents: ['codex'], local: true })).rejects.toThrow('--local');
});

it.each(['{ "model": ', '{ "hooks": { "Stop": 1 } }'])('does not overwrite %s', async (text) => {
  const repo = new TestRepository({ [SETTINGS]: text });
  await expect(install(repo)).rejects.toThrow('was left as it is');
  expect(repo.read(SETTINGS)).toBe(text);
});

it("leaves alone a hook in another language, and a hooks folder that is not the repository's", async () => {
  const repo = new TestRepository({ 'a.js': '' });
  repo.write({ [HOOK]: '#!/usr/bin/env python3\n' });
  expect((await install(repo))[1]).toContain('is no shell script');
  repo.git('config', 'core.hooksPath', tempFolder());
  expect((await install(repo))[1]).toContain('lies outside the repository');
});

it('lets a commit end while its hook still waits, and passes the commit on', async () => {
  const repo = new TestRepository({ 'a.js': '' });
  repo.git('config', 'core.hooksPath', '.githooks');
  repo.write({
    '.git/slow.sh': 'until [ -e .git/go ]; do sleep 0.05; done; echo "$@" >.git/got; exit 1',
  });
  await install(repo, { command: 'sh .git/slow.sh' });
  const commit = repo.commit({ 'b.js': '' });
  repo.write({ '.git/go': '' });
  await vi.waitFor(() => expect(repo.read('.git/got')).toBe(`--commit ${commit}\n`), 20_000);
});
