import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { applyPatch } from '@/server/git/patches/patches';
import { git } from '@/server/git/run-git';
import { TestRepository } from '@/testing/repository';
import { tempFolder } from '@/testing/temp-folder';
import { measureWorktree } from './measure-worktree';
import { withWorktree } from './worktree';

const headOf = async (repo: string) => ({
  repo,
  commit: await git(repo, ['rev-parse', 'HEAD']),
  scratch: tempFolder(),
});

/** Runs a shell line in a worktree, and lists what its measured patch changes. */
async function measured(repo: string, line: string) {
  const request = await headOf(repo);
  const patch = await withWorktree(request, (folder) => {
    execFileSync('sh', ['-c', line], { cwd: folder });
    return measureWorktree({ ...request, folder }, new Map());
  });
  const { tree } = await applyPatch(repo, request.commit, patch);
  return git(repo, ['diff-tree', '-r', '--name-status', request.commit, tree!]);
}

it('is removed when the work fails, read-only folders included', async () => {
  const request = await headOf(new TestRepository({ 'a/b.txt': 'b' }).path);
  const failing = withWorktree(request, async (folder) => {
    execFileSync('chmod', ['-R', 'a-w', folder]);
    throw new Error('Failed');
  });
  await expect(failing).rejects.toThrow('Failed');
  expect(readdirSync(request.scratch)).toEqual([]);
});

it('has the history of a shallow clone', async () => {
  const origin = new TestRepository({ 'a.txt': '1' });
  origin.commit({ 'a.txt': '2' }, 'Second');
  const clone = tempFolder();
  origin.git('clone', '--quiet', '--depth=1', `file://${origin.path}`, clone);
  const log = await withWorktree(await headOf(clone), (folder) =>
    git(folder, ['log', '--format=%s']),
  );
  expect(log).toBe('Second');
});

it("fills submodules from the user's copies, and measures them as unchanged", async () => {
  const library = new TestRepository({ 'lib.txt': 'shared' });
  const repo = new TestRepository({ 'a.txt': '1' });
  repo.git('-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', library.path, 'lib');
  repo.commit({});
  expect(await measured(repo.path, 'cp lib/lib.txt a.txt')).toBe('M\ta.txt');
});

it('holds the bytes of the commit, whatever .gitattributes says', async () => {
  const repo = new TestRepository({ 'crlf.txt': 'a\r\n', 'lf.bat': 'b\n' });
  repo.write({ '.gitattributes': '* text\n*.bat eol=crlf\n' });
  repo.git('add', '.gitattributes');
  repo.git('commit', '--quiet', '--message', 'Attributes');
  const text = await withWorktree(await headOf(repo.path), async (folder) =>
    readFileSync(join(folder, 'lf.bat'), 'utf8'),
  );
  expect(text).toBe('b\n');
  expect(await measured(repo.path, 'touch crlf.txt lf.bat')).toBe('');
});

it('measures modes, swaps of file and folder, odd names and edits of the same size', async () => {
  const repo = new TestRepository({ run: '', file: '', 'folder/x': '', same: 'aa', pipe: '' });
  const line = `chmod +x run; rm -r file folder pipe; mkdir file; touch file/y folder ':(né w)*'
    mkfifo pipe; touch -r same ref; printf bb > same; touch -r ref same; rm ref`;
  expect((await measured(repo.path, line)).split('\n')).toEqual([
    'A\t:(né w)*',
    'D\tfile',
    'A\tfile/y',
    'A\tfolder',
    'D\tfolder/x',
    'D\tpipe',
    'M\trun',
    'M\tsame',
  ]);
});
