import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { TestRepository } from '@/testing/repository';
import { tempFolder } from '@/testing/temp-folder';
import { locateRepository } from './locate-repository';

test('a subfolder, the git folder and a linked worktree are one repository', async () => {
  const repo = new TestRepository({ 'src/a': 'a\n' });
  const linked = join(tempFolder(), 'linked é');
  repo.git('worktree', 'add', '-b', 'side', linked);
  const root = repo.path;
  const main = { name: basename(root), gitDir: join(root, '.git'), root, checkout: root };
  expect(await locateRepository(join(root, 'src'))).toEqual(main);
  expect(await locateRepository(join(root, '.git'))).toEqual(main);
  expect(await locateRepository(join(linked, 'src'))).toEqual({ ...main, checkout: linked });
});

test.each(['shop.git', 'shop/.bare'])('so are %s and its worktrees', async (folder) => {
  const repo = new TestRepository({ a: 'a\n' });
  const root = join(tempFolder(), folder);
  const linked = join(tempFolder(), 'linked');
  repo.git('clone', '--bare', '.', root);
  repo.git('-C', root, 'worktree', 'add', linked, 'main');
  const bare = { name: 'shop', gitDir: root, root, checkout: root };
  expect(await locateRepository(root)).toEqual(bare);
  expect(await locateRepository(linked)).toEqual({ ...bare, checkout: linked });
});

test('a submodule is a repository of its own', async () => {
  const repo = new TestRepository({ a: 'a\n' });
  const library = new TestRepository({ b: 'b\n' });
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.path, 'lib');
  const root = join(repo.path, 'lib');
  const gitDir = join(repo.path, '.git/modules/lib');
  expect(await locateRepository(root)).toEqual({ name: 'lib', gitDir, root, checkout: root });
});

test('refuses what is not a repository', async () => {
  await expect(locateRepository(tempFolder())).rejects.toThrow('is not a git repository');
  await expect(locateRepository(join(tempFolder(), 'x'))).rejects.toThrow('There is no folder at');
});
