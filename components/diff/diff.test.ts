import { createTwoFilesPatch } from 'diff';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { TestRepository } from '@/testing/repository';
import { describeFile } from './describe-file';
import { lastShownLine, linesOfGap, segmentsOf } from './diff-lines';
import { rowsOf } from './pair-lines';
import { readPatch } from './read-patch';
import { tokenise } from './tokenise';

describe('readPatch', () => {
  it('says in words what the lines of a git patch cannot show', () => {
    const repo = new TestRepository({ 'a/old.txt': 'kept\n', 'run.sh': 'ls\n', 'gone.js': 'x' });
    repo.write({ 'a/old.txt': null, 'b/größe 1.txt': 'kept\n', 'gone.js': null });
    repo.write({ 'logo.png': Buffer.from([0, 1, 2]), empty: '' });
    repo.git('add', '--all');
    repo.git('update-index', '--chmod=+x', 'run.sh');

    const files = readPatch(repo.git('diff', '--cached', '--binary', '-M'));

    expect(files.map((file) => [file.path, file.kind, file.deletions, describeFile(file)])).toEqual(
      [
        ['b/größe 1.txt', 'renamed', 0, 'Renamed from a/old.txt. No line changed.'],
        ['empty', 'added', 0, 'Empty file added.'],
        ['gone.js', 'deleted', 1, ''],
        ['logo.png', 'added', 0, 'Binary file added. Its contents are not shown.'],
        [
          'run.sh',
          'modified',
          0,
          'Its mode changed, such as whether it is executable. No line changed.',
        ],
      ],
    );
  });

  it('finds no file in text that is not a patch', () => {
    expect(readPatch('The fixer gave up.')).toEqual([]);
    expect(readPatch('--- a/x\n+++ b/x\n@@ -1,5 +1,5 @@\ncut off')).toEqual([]);
  });

  it('gives back both files, numbered, once the gaps are opened', () => {
    const line = fc.constantFrom('a', 'b', '', '-- c', '++ d', '@@ -1 +1 @@');
    const edits = fc.array(fc.tuple(line, fc.constantFrom(...'-+          '.split(''))), {
      minLength: 1,
      size: 'medium',
    });
    const numbered = (lines) => lines.map((text, index) => [index + 1, text]);
    const property = fc.property(edits, (edited) => {
      const without = (sign) => edited.filter((edit) => edit[1] !== sign).map(([text]) => text);
      const [before, after] = [without('+'), without('-')];
      const text = (lines) => lines.map((one) => `${one}\n`).join('');
      const [file] = readPatch(createTwoFilesPatch('a/f', 'b/f', text(before), text(after)));
      const lines = segmentsOf(file.hunks, after.length).flatMap((segment) =>
        segment.kind === 'hunk' ? segment.lines : linesOfGap(segment, after),
      );
      const rows = rowsOf(lines, 'split');
      const side = (index, key) =>
        rows.flatMap((row) => (row[index] ? [[row[index].line[key], row[index].line.text]] : []));
      expect(side(0, 'oldNumber')).toEqual(numbered(before));
      expect(side(1, 'newNumber')).toEqual(numbered(after));
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

it('marks the words that differ, unless the line was rewritten', () => {
  const lines = ['-const limit = 100;', '-first()', '+const limit = 1000;', '+nothing alike'];
  const [hunk] = segmentsOf([{ oldStart: 1, newStart: 1, lines }]);
  const marked = rowsOf(hunk.lines, 'unified').map(
    ([{ line, changed }]) => changed && line.text.slice(...changed),
  );
  expect(marked).toEqual(['100', null, '1000', null]);
});

it.each([
  [[1, 9], null],
  [[1, 10], 10],
  [[11, 30], 12],
  [[13, 39], null],
  [[11, 40], 40],
])('puts a finding on lines %j under line %s', (range, line) => {
  const hunks = [10, 40].map((start) => ({
    oldStart: start,
    newStart: start,
    lines: [' a', '-b', '+c', ' d'],
  }));
  expect(lastShownLine(hunks, range)).toBe(line);
});

it('colours a comment across its lines, and nothing in an unknown language', () => {
  expect(tokenise('src/a.ts', '/* one\ntwo */ return')).toEqual([
    [{ text: '/* one', kind: 'comment' }],
    [{ text: 'two */', kind: 'comment' }, { text: ' ' }, { text: 'return', kind: 'keyword' }],
  ]);
  expect(tokenise('LICENSE', 'return')).toEqual([]);
});

describe('strings', () => {
  const stringsIn = (path, text, options?) =>
    tokenise(path, text, options).map((line) =>
      line.flatMap((token) => (token.kind === 'string' ? token.text : [])).join(''),
    );

  it.each([
    ['a.ts', "const a = `${b.replace(/['x]/g, c)}`;"],
    ['a.js', "if (a) /'/.test(b);"],
    ['a.tsx', "const a = <p onClick={() => go()}>Don't</p>;"],
    ['a.rs', "fn first<'a>(text: &'a str) {}"],
  ])('end where they should in %s: %s', (path, line) => {
    expect(stringsIn(path, `${line}\nf(1);\nf("a");`).slice(1)).toEqual(['', '"a"']);
  });

  it('do not begin at the quotes that close one from before an excerpt', () => {
    const python = 'prose\n"""\nreturn 1\ndef b():\n"""More\n"""';
    expect(stringsIn('a.py', python, { isExcerpt: true }).slice(2, 4)).toEqual(['', '']);
    const script = 'text`;\nrun("a");\nconst b = `x`;';
    expect(stringsIn('a.js', script, { isExcerpt: true }).slice(1)).toEqual(['"a"', '`x`']);
  });

  it('span the lines of an excerpt that plainly opens one', () => {
    expect(stringsIn('a.py', 'a = """\nif\n"""', { isExcerpt: true })).toEqual([
      '"""',
      'if',
      '"""',
    ]);
  });
});
