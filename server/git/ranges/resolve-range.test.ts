import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { listChanges } from '@/server/git/changes/list-changes';
import { commitMessages } from '@/server/git/refs';
import { TestRepository } from '@/testing/repository';
import { tempFolder } from '@/testing/temp-folder';
import { resolveRange, type RangeRequest } from './resolve-range';

async function reviewed(repo: TestRepository, request: RangeRequest = {}) {
  const range = await resolveRange(repo.path, request);
  return (await listChanges(repo.path, range)).map(({ path }) => path);
}

/** `main` has a, then b. The checked-out `work` adds c, then d. */
function project() {
  const repo = new TestRepository({ a: 'a\n' });
  repo.commit({ b: 'b\n' });
  repo.branch('work', { c: 'c\n' }, 'Add ç');
  repo.commit({ d: 'd\n' }, 'Add d\n\nAnd why.');
  return repo;
}

describe('the default base', () => {
  test('a branch is reviewed from where it left the default branch', async () => {
    const repo = project();
    const [base, head] = [repo.git('rev-parse', 'main'), repo.git('rev-parse', 'work')];
    repo.git('checkout', 'main');
    repo.commit({ later: 'x\n' });
    expect(await resolveRange(repo.path, { head: 'work' })).toEqual({
      branch: 'work',
      onBranch: true,
      base,
      head,
      uncommitted: false,
    });
  });

  test('the default branch, a tag on it and a root commit have their last commit', async () => {
    const repo = project();
    repo.git('tag', '--annotate', '--message=v1', 'v1', 'main');
    expect(await reviewed(repo, { head: 'main' })).toEqual(['b']);
    expect(await reviewed(repo, { head: 'v1' })).toEqual(['b']);
    expect(await reviewed(repo, { head: 'main~1' })).toEqual(['a']);
  });

  test('a merge commit has all that it brought in, and a merged base is left out', async () => {
    const repo = project();
    repo.git('checkout', 'main');
    repo.commit({ later: 'x\n' });
    repo.git('checkout', 'work');
    repo.git('merge', '--no-edit', 'main');
    expect(await reviewed(repo)).toEqual(['c', 'd']);
    repo.git('checkout', 'main');
    repo.git('merge', '--no-ff', '--no-edit', 'work');
    expect(await reviewed(repo)).toEqual(['c', 'd']);
  });

  test('a detached HEAD has no branch to move', async () => {
    const repo = project();
    repo.git('checkout', '--detach');
    const branch = `detached-${repo.git('rev-parse', '--short=7', 'HEAD')}`;
    expect(await resolveRange(repo.path, {})).toMatchObject({ branch, onBranch: false });
    expect(await reviewed(repo)).toEqual(['c', 'd']);
  });

  test('finds a default branch with an unusual name, or asks', async () => {
    const repo = project();
    repo.git('branch', '--move', 'main', 'release/live');
    expect(await reviewed(repo)).toEqual(['c', 'd']);
    repo.git('checkout', 'release/live');
    expect(await reviewed(repo.clone(), { head: 'work' })).toEqual(['c', 'd']);
    expect(await reviewed(repo.clone('--bare'), { head: 'work' })).toEqual(['c', 'd']);
    repo.git('reflog', 'expire', '--expire=now', '--all');
    await expect(reviewed(repo, { head: 'work' })).rejects.toThrow(
      'Cannot tell which branch work started from. Give a base (--base), such as release/live.',
    );
  });

  test('a stale local default branch adds nothing to the review', async () => {
    const origin = new TestRepository({ a: 'a\n' });
    const repo = origin.clone();
    origin.commit({ theirs: 't\n' });
    repo.git('fetch');
    repo.git('checkout', '-b', 'work', 'origin/main');
    repo.commit({ mine: 'm\n' });
    expect(await reviewed(repo)).toEqual(['mine']);
  });

  test('unpushed commits on the default branch widen no review', async () => {
    const repo = new TestRepository({ a: 'a\n' }).clone();
    repo.commit({ b: 'b\n' });
    repo.commit({ c: 'c\n' });
    expect(await reviewed(repo)).toEqual(['c']);
    repo.branch('work', { d: 'd\n' });
    expect(await reviewed(repo)).toEqual(['d']);
  });

  test('a shallow clone is reviewed if it is deep enough, and refused if not', async () => {
    const origin = project();
    origin.git('checkout', 'main');
    const all = '--no-single-branch';
    const remedy = 'Run "git fetch --unshallow" and try again.';
    expect(await reviewed(origin.clone('--depth=3', all), { head: 'work' })).toEqual(['c', 'd']);
    await expect(reviewed(origin.clone('--depth=1', all), { head: 'work' })).rejects.toThrow(
      remedy,
    );
    await expect(reviewed(origin.clone('--depth=1'))).rejects.toThrow(remedy);
    expect(await reviewed(new TestRepository({ a: 'a\n' }).clone('--depth=1'))).toEqual(['a']);
  });

  test('unrelated history is refused', async () => {
    const repo = project();
    repo.git('checkout', '--orphan', 'pages');
    repo.commit({});
    await expect(reviewed(repo)).rejects.toThrow('shares no history with main');
  });
});

describe('named refs', () => {
  test('a branch wins over a tag of its name, and a remote branch needs no prefix', async () => {
    const repo = project();
    repo.git('tag', 'work', 'main');
    expect(await reviewed(repo, { head: 'work' })).toEqual(['c', 'd']);
    expect(await reviewed(project().clone(), { base: 'main' })).toEqual(['c', 'd']);
    expect(await reviewed(repo, { base: 'HEAD~1' })).toEqual(['d']);
  });

  test.each(['nope', '--output=written', '--all', '-h', '^main', 'main..work', 'main:a', 'a'])(
    'refuses %j',
    async (ref) => {
      const repo = project();
      for (const request of [{ head: ref }, { base: ref }]) {
        await expect(reviewed(repo, request)).rejects.toThrow('is not a branch, tag or commit');
      }
      expect(repo.git('status', '--porcelain')).toBe('');
    },
  );

  test('accepts a real branch whose name looks like an option', async () => {
    const repo = project();
    repo.git('update-ref', 'refs/heads/--all', 'work');
    expect(await reviewed(repo, { head: '--all' })).toEqual(['c', 'd']);
  });
});

test("commit messages ignore the user's log settings", async () => {
  const repo = project();
  repo.git('notes', 'add', '--message=A note');
  repo.git('config', 'format.pretty', 'oneline');
  repo.git('config', 'log.decorate', 'full');
  repo.git('config', 'log.showSignature', 'true');
  repo.git('config', 'i18n.logOutputEncoding', 'UTF-16');
  const range = await resolveRange(repo.path, {});
  expect(await commitMessages(repo.path, range)).toEqual(['Add ç', 'Add d\n\nAnd why.']);
});

describe('uncommitted work', () => {
  const uncommitted = true;

  test('is staged, unstaged and untracked files, and leaves the checkout as it was', async () => {
    const repo = new TestRepository({ '.gitignore': '*.log\n', edited: '1\n', gone: 'g\n' });
    repo.write({ staged: 's\n', edited: '2\n', gone: null, 'new/ü': 'u\r\n', 'x.log': 'x\n' });
    repo.git('add', 'staged');
    repo.git('update-index', '--split-index');
    for (const name of ['autocrlf input', 'safecrlf true', 'splitIndex true']) {
      repo.git('config', ...`core.${name}`.split(' '));
    }
    for (const hook of ['reference-transaction', 'post-index-change']) {
      const script = '#!/bin/sh\ntouch hook-ran\nexit 1\n';
      writeFileSync(join(repo.path, '.git/hooks', hook), script, { mode: 0o755 });
    }
    const state = () => [
      readFileSync(join(repo.path, '.git/index')),
      readdirSync(join(repo.path, '.git')),
      repo.git('for-each-ref', 'refs/heads'),
    ];
    const before = state();

    const range = await resolveRange(repo.path, { uncommitted });
    expect(range).toMatchObject({ branch: 'main', onBranch: true, uncommitted: true });
    expect(await resolveRange(repo.path, { uncommitted })).toEqual(range);
    expect(await reviewed(repo, { uncommitted })).toEqual(['edited', 'gone', 'new/ü', 'staged']);
    expect(state()).toEqual(before);
    expect(existsSync(join(repo.path, 'hook-ran'))).toBe(false);
  });

  test('lists nested repositories as submodules, with or without a commit', async () => {
    const repo = project();
    repo.git('clone', '--quiet', '.', 'full');
    repo.git('init', '--quiet', 'deep/empty');
    repo.write({ 'deep/empty/x': 'x\n', 'deep/y': 'y\n' });
    const range = await resolveRange(repo.path, { uncommitted, base: 'HEAD' });
    expect((await listChanges(repo.path, range)).map((f) => [f.path, f.content])).toEqual([
      ['deep/empty', 'submodule'],
      ['deep/y', 'text'],
      ['full', 'submodule'],
    ]);
  });

  test.each(['--sparse-index', '--no-sparse-index'])(
    'does not take what a sparse checkout leaves out for deleted (%s)',
    async (flag) => {
      const repo = new TestRepository({ 'in/a': 'a\n', 'out/b': 'b\n' });
      repo.git('sparse-checkout', 'set', '--cone', flag, 'in');
      repo.write({ 'in/a': 'changed\n', 'other/c': 'c\n' });
      expect(await reviewed(repo, { uncommitted })).toEqual(['in/a', 'other/c']);
    },
  );

  test('of a linked worktree is its own', async () => {
    const repo = project();
    const linked = join(tempFolder(), 'linked');
    repo.git('worktree', 'add', '-b', 'side', linked, 'main');
    repo.write({ here: 'h\n' });
    writeFileSync(join(linked, 'there'), 't\n');
    const range = await resolveRange(linked, { uncommitted });
    expect(range.branch).toBe('side');
    expect(await listChanges(repo.path, range)).toMatchObject([{ path: 'there' }]);
  });

  test('is all there is before the first commit', async () => {
    const repo = new TestRepository();
    repo.write({ a: 'a\n' });
    await expect(reviewed(repo)).rejects.toThrow('has no commits yet');
    expect(await reviewed(repo, { uncommitted })).toEqual(['a']);
  });

  test('is refused for another branch and for a bare repository', async () => {
    const repo = project();
    await expect(reviewed(repo, { uncommitted, head: 'main' })).rejects.toThrow(
      'belongs to the checked-out branch',
    );
    await expect(reviewed(repo.clone('--bare'), { uncommitted })).rejects.toThrow(
      'has no working tree',
    );
  });
});
