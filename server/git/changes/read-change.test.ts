import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { ChangedFile } from '@/server/domain/reviews/change';
import { MAX_TEXT_BYTES } from '@/server/git/files/read-blobs';
import { git } from '@/server/git/run-git';
import { TestRepository, type Files } from '@/testing/repository';
import { listChanges } from './list-changes';
import { readChange } from './read-change';

const POEM = 'one\ntwo\nthree\nfour\nfive\n';
const IMAGE = Buffer.from([0x89, 0x50, 0, 1, 2]);
const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');

function outline(file: ChangedFile) {
  const path = file.oldPath ? `${file.oldPath} => ${file.path}` : file.path;
  const facts = [file.kind, file.content, path, `+${file.additions}`, `-${file.deletions}`];
  const summary = [...facts, ...(file.modeChanged ? ['mode'] : [])].join(' ');
  return [summary, ...file.hunks.flatMap((hunk) => hunk.lines)];
}

async function changeOf(before: Files, after: Files, prepare?: (repo: TestRepository) => void) {
  const repo = new TestRepository(before);
  prepare?.(repo);
  const { files } = await readChange(repo.path, repo.branch('work', after));
  return files.map(outline);
}

describe('kinds of change', () => {
  test('gives a root commit whole, with object ids and line numbers', async () => {
    const repo = new TestRepository({ 'a.txt': 'a\n' });
    const head = repo.git('rev-parse', 'HEAD');
    expect(await readChange(repo.path, { base: null, head })).toEqual({
      base: null,
      head,
      files: [
        {
          path: 'a.txt',
          oldPath: null,
          kind: 'added',
          content: 'text',
          oldBlob: null,
          newBlob: repo.git('rev-parse', 'HEAD:a.txt'),
          modeChanged: false,
          additions: 1,
          deletions: 0,
          hunks: [{ oldStart: 0, newStart: 1, lines: ['+a'] }],
        },
      ],
    });
  });

  test('renames, deletions, binaries and empty files', async () => {
    const before = { old: POEM, gone: 'x\n', 'a.png': IMAGE };
    const after = { old: null, new: `${POEM}six\n`, gone: null, 'a.png': '\0', void: '' };
    expect(await changeOf(before, after)).toEqual([
      ['modified binary a.png +0 -0'],
      ['deleted text gone +0 -1', '-x'],
      ['renamed text old => new +1 -0', ' three', ' four', ' five', '+six'],
      ['added text void +0 -0'],
    ]);
  });

  test('a mode change does not take the hunks of a new copy of the file', async () => {
    const executable = (repo: TestRepository) => chmodSync(join(repo.path, 'run'), 0o755);
    expect(await changeOf({ run: 'x\n' }, { copy: 'x\n' }, executable)).toEqual([
      ['added text copy +1 -0', '+x'],
      ['modified text run +0 -0 mode'],
    ]);
  });

  test('symlinks, submodules and type changes', async () => {
    const inner = new TestRepository({ a: 'a\n' });
    const files = await changeOf({ file: 'text\n' }, {}, (repo) => {
      repo.write({ file: null });
      symlinkSync('elsewhere', join(repo.path, 'file'));
      symlinkSync('../outside', join(repo.path, 'link'));
      repo.git('clone', '--quiet', inner.path, 'module');
    });
    expect(files).toEqual([
      ['modified symlink file +1 -1 mode', '-text', '+elsewhere'],
      ['added symlink link +1 -0', '+../outside'],
      ['added submodule module +1 -0', `+Subproject commit ${inner.git('rev-parse', 'HEAD')}`],
    ]);
  });

  test.each([
    'with space',
    '"quoted"',
    'new\nline',
    'tab\there',
    '日本/é',
    '-rf',
    ':(top)*',
    'b\\c',
  ])('keeps the path %j', async (path) => {
    const after = { [path]: null, [`${path}2`]: POEM, 語: 'z\n' };
    expect(await changeOf({ [path]: POEM }, after)).toEqual([
      [`renamed text ${path} => ${path}2 +0 -0`],
      ['added text 語 +1 -0', '+z'],
    ]);
  });

  test('keeps a path that is not UTF-8', async () => {
    const write = (repo: TestRepository) =>
      writeFileSync(Buffer.from(join(repo.path, 'café'), 'latin1'), 'x\n');
    expect(await changeOf({}, {}, write)).toEqual([['added text café +1 -0', '+x']]);
  });
});

describe('contents', () => {
  test.each<[string, string | Buffer, string | Buffer]>([
    ['CRLF', 'é\r\na\r\n', 'é\r\nb\r\n'],
    ['no final newline', 'é\na', 'é\nb'],
    ['Latin-1', Buffer.from('é\na\n', 'latin1'), Buffer.from('é\nb\n', 'latin1')],
    ['UTF-16', utf16('é\r\na\r\n'), utf16('é\r\nb\r\n')],
    ['big-endian UTF-16', utf16('é\na\n').swap16(), utf16('é\nb\n').swap16()],
    ['a move from UTF-16 to UTF-8', utf16('é\na\n'), 'é\nb\n'],
  ])('reads %s', async (_name, before, after) => {
    expect(await changeOf({ f: before }, { f: after })).toEqual([
      ['modified text f +1 -1', ' é', '-a', '+b'],
    ]);
  });

  test('attributes neither hide text nor turn a binary into text', async () => {
    const attributes = { '.gitattributes': '*.js -diff\n*.png diff\n' };
    const before = { ...attributes, 'gone.js': 'g\n', 'was.js': IMAGE };
    const after = { 'a.ts': 'x\n', 'b.js': 'x\n', 'c.png': '\0', 'gone.js': null, 'was.js': 'w\n' };
    expect(await changeOf(before, after)).toEqual([
      ['added text a.ts +1 -0', '+x'],
      ['added text b.js +1 -0', '+x'],
      ['added binary c.png +0 -0'],
      ['deleted text gone.js +0 -1', '-g'],
      ['modified text was.js +1 -0', '+w'],
    ]);
  });

  test('a stray zero byte late in a file does not make it binary', async () => {
    const long = 'a'.repeat(9000);
    expect(await changeOf({}, { f: `${long}\n\0\n` })).toEqual([
      ['added text f +2 -0', `+${long}`, '+\uFFFD'],
    ]);
  });

  test('a huge file is binary', async () => {
    expect(await changeOf({}, { f: 'a'.repeat(MAX_TEXT_BYTES + 1) })).toEqual([
      ['added binary f +0 -0'],
    ]);
  });
});

test("the user's settings and the folder we start in change nothing", async () => {
  const attributes = '*.js diff=upper\n';
  const repo = new TestRepository({ '.gitattributes': attributes, 'a.js': 'a\n\nb\n', é: POEM });
  const after = { 'a.js': 'a\n\nc\n', é: null, ü: `${POEM}6\n`, u16: utf16('u\n') };
  const range = repo.branch('work', after);
  const plain = await readChange(repo.path, range);
  const settings = {
    'diff.external': 'false',
    'diff.upper.textconv': 'false',
    'diff.upper.command': 'false',
    'diff.noprefix': 'true',
    'diff.mnemonicPrefix': 'true',
    'diff.relative': 'true',
    'diff.context': '0',
    'diff.renames': 'false',
    'diff.renameLimit': '1',
    'diff.orderFile': 'missing',
    'diff.suppressBlankEmpty': 'true',
    'color.diff': 'always',
    'core.abbrev': '4',
    'core.bigFileThreshold': '1',
  };
  for (const setting of Object.entries(settings)) repo.git('config', ...setting);
  mkdirSync(join(repo.path, 'deep'));
  expect(plain.files.map((file) => outline(file).length)).toEqual([5, 2, 5]);
  expect(await readChange(join(repo.path, 'deep'), range)).toEqual(plain);
});

describe('limits', () => {
  test('refuses too many files', async () => {
    const repo = new TestRepository({ a: 'a\n' });
    const blob = repo.git('rev-parse', 'HEAD:a');
    const entries = Array.from({ length: 10_001 }, (_, name) => `100644 blob ${blob}\t${name}\n`);
    const head = await git(repo.path, ['mktree'], { input: entries.join('') });
    await expect(listChanges(repo.path, { base: null, head })).rejects.toThrow(
      'This change has 10,001 changed files; the limit is 10,000. Review it in parts',
    );
  });

  test.each(['', 'f -diff\n'])('refuses too many lines, with attributes %j', async (attributes) => {
    await expect(
      changeOf({ '.gitattributes': attributes }, { f: 'x\n'.repeat(500_001) }),
    ).rejects.toThrow('This change has 500,001 changed lines; the limit is 500,000.');
  });
});
