import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openSnapshot } from '@/server/git/files/snapshot';
import { TestRepository } from '@/testing/repository';
import { snapshotTools } from './read-tools';

const repo = new TestRepository();
symlinkSync('.git/config', join(repo.path, 'link'));
const commit = repo.commit({
  'src/a.js': 'one\r\ntwo\r\n',
  'src/deep/b.py': 'two\n',
  'long.txt': 'line\n'.repeat(700),
});
repo.write({ 'uncommitted.txt': 'x' });
const tools = snapshotTools(openSnapshot(repo.path, commit));
const run = (name: string, input: object) => tools.find((tool) => tool.name === name)!.run(input);

test('reads, lists and searches the commit', async () => {
  expect(await run('read_file', { path: './src/a.js' })).toBe('1\tone\n2\ttwo');
  expect(await run('list_files', { folder: 'src/' })).toBe('a.js\ndeep/');
  expect(await run('search', { pattern: 't.o', regex: true, glob: '*.py' })).toBe(
    'src/deep/b.py:1: two',
  );
});

test('says when there is more', async () => {
  expect(await run('read_file', { path: 'long.txt' })).toMatch(
    /600\tline\n\[The file has 700 lines. Go on with start_line 601.\]$/,
  );
  expect(await run('read_file', { path: 'long.txt', start_line: 700 })).toBe('700\tline');
  expect(await run('search', { pattern: 'line' })).toMatch(
    /\[620 more. Narrow the pattern or give a glob.\]$/,
  );
});

test.each(['link', '.git/config', 'src/../../outside', 'uncommitted.txt'])(
  'cannot read %s',
  async (path) => {
    await expect(run('read_file', { path })).rejects.toThrow(
      'is not a text file of this repository',
    );
  },
);
