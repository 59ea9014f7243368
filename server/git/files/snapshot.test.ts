import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { TestRepository } from '@/testing/repository';
import { openSnapshot } from './snapshot';

function snapshotOfOddFiles() {
  const repo = new TestRepository();
  symlinkSync('src/a.ts', join(repo.path, 'link'));
  const head = repo.commit({
    'src/a.ts': 'first\r\nneedle é\r\n',
    'new\nline.md': 'needle',
    latin: Buffer.from('needle é\n', 'latin1'),
    wide: Buffer.from('\uFEFFwide é\n', 'utf16le'),
    image: 'needle\0',
    void: '',
  });
  repo.write({ 'src/a.ts': 'not committed\n' });
  for (const name of ['column', 'fullName', 'extendedRegexp']) {
    repo.git('config', `grep.${name}`, 'true');
  }
  repo.git('config', 'color.grep', 'always');
  repo.git('config', 'submodule.recurse', 'true');
  return openSnapshot(join(repo.path, 'src'), head);
}

test('reads the text of committed regular files, and nothing else', async () => {
  const snapshot = snapshotOfOddFiles();
  const texts = {
    'src/a.ts': 'first\r\nneedle é\r\n',
    'new\nline.md': 'needle',
    latin: 'needle é\n',
    wide: 'wide é\n',
    void: '',
    image: null,
    link: null,
    src: null,
    '../outside': null,
  };
  const read = await Promise.all(Object.keys(texts).map((path) => snapshot.read(path)));
  expect(read).toEqual(Object.values(texts));
});

test("searches the whole tree whatever the user's settings", async () => {
  const snapshot = snapshotOfOddFiles();
  const inSource = { path: 'src/a.ts', line: 2, text: 'needle é' };
  expect(await snapshot.search('needle')).toEqual([
    { path: 'latin', line: 1, text: 'needle é' },
    { path: 'new\nline.md', line: 1, text: 'needle' },
    inSource,
  ]);
  expect(await snapshot.search('ne+dle', { regex: true, glob: '*.ts' })).toEqual([inSource]);
  expect(await snapshot.search('ne+dle')).toEqual([]);
  expect(await snapshot.search('--help')).toEqual([]);
  await expect(snapshot.search('(', { regex: true })).rejects.toThrow('The search failed');
});
