import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { Config } from '@/server/domain/settings/config';
import { Draft } from '@/server/git/patches/draft';
import { commitUncommitted } from '@/server/git/ranges/commit-uncommitted';
import { fingerprint } from '@/testing/fix-attempts';
import { TestRepository, type Files } from '@/testing/repository';
import { tempFolder } from '@/testing/temp-folder';
import { workContext } from '@/testing/work-context';
import { applyFix, type ApplyRequest } from './apply-fix';

const lines = (first: string, last = 'last') => `${first}\n2\n3\n4\n5\n6\n${last}\n`;
const FIX = { 'a.txt': lines('fixed'), 'new/b.txt': 'new\n', 'old.txt': null };

async function fixed({ uncommitted }: { uncommitted?: Files } = {}) {
  const repo = new TestRepository({
    'a.txt': lines('main'),
    'old.txt': 'old\n',
    'other.txt': 'other\n',
  });
  const { head } = repo.branch('feature', { 'a.txt': lines('faulty') });
  repo.write(uncommitted ?? {});
  const start = await commitUncommitted(repo.path, head);
  const draft = new Draft(repo.path, start);
  for (const [path, text] of Object.entries(FIX))
    await draft.write(path, text === null ? null : Buffer.from(text));
  const fixCommit = await draft.commit();
  const request = {
    branch: 'feature',
    checkout: repo.path,
    start,
    fixCommit,
    uncommitted: start !== head,
  };

  const apply = (changes: Partial<ApplyRequest> = {}, config: Partial<Config> = {}) =>
    applyFix(workContext(repo.path, { config }), { ...request, ...changes });
  async function expectRefusal(message: string, ...args: Parameters<typeof apply>) {
    const before = fingerprint(repo.path);
    await expect(apply(...args)).rejects.toMatchObject({
      kind: 'conflict',
      message: expect.stringContaining(message),
    });
    expect(fingerprint(repo.path)).toEqual(before);
  }
  return { repo, start, fixCommit, apply, expectRefusal };
}

describe('a branch that has not moved', () => {
  it('is fast-forwarded around unrelated local work, once, with no hook run', async () => {
    const { repo, fixCommit, apply } = await fixed();
    repo.write({ 'other.txt': 'staged\n', 'mine.txt': 'untracked\n' });
    repo.git('add', 'other.txt');
    symlinkSync('/bin/false', join(repo.path, '.git/hooks/reference-transaction'));
    expect(await apply()).toEqual({ commit: fixCommit, how: 'fast_forward' });
    expect(await apply()).toEqual({ commit: fixCommit, how: 'already_applied' });
    expect(repo.git('status', '--short')).toBe('M  other.txt\n?? mine.txt');
    expect([repo.git('rev-parse', 'feature'), repo.read('a.txt')]).toEqual([
      fixCommit,
      lines('fixed'),
    ]);
  });

  it('is moved without touching any files when it is checked out nowhere', async () => {
    const { repo, fixCommit, apply } = await fixed();
    repo.git('checkout', '--quiet', 'main');
    await apply();
    expect([repo.git('rev-parse', 'feature'), repo.read('a.txt')]).toEqual([
      fixCommit,
      lines('main'),
    ]);
  });

  it('is updated in the linked worktree that has it', async () => {
    const { repo, apply } = await fixed();
    const linked = join(tempFolder(), 'linked');
    repo.git('checkout', '--quiet', 'main');
    repo.git('worktree', 'add', '--quiet', linked, 'feature');
    await apply();
    expect(readFileSync(join(linked, 'a.txt'), 'utf8')).toBe(lines('fixed'));
    expect(repo.git('-C', linked, 'status', '--short')).toBe('');
  });

  it('may be a detached HEAD', async () => {
    const { repo, start, fixCommit, apply, expectRefusal } = await fixed();
    await expectRefusal('is not detached at its commit', { branch: null });
    repo.git('checkout', '--quiet', '--detach');
    await apply({ branch: null });
    expect(repo.git('rev-parse', 'HEAD', 'feature')).toBe(`${fixCommit}\n${start}`);
  });

  it.each([
    [
      'some files were written',
      (repo: TestRepository) => repo.write({ 'a.txt': FIX['a.txt'], 'new/b.txt': 'new\n' }),
    ],
    [
      'the index was written',
      (repo: TestRepository, fix: string) => repo.git('read-tree', '-m', '-u', 'HEAD', fix),
    ],
  ])('is finished after a crash when %s', async (_when, crash) => {
    const { repo, fixCommit, apply } = await fixed();
    crash(repo, fixCommit);
    expect(await apply()).toEqual({ commit: fixCommit, how: 'fast_forward' });
    expect(repo.git('status', '--short')).toBe('');
  });

  it('leaves a sparse checkout sparse', async () => {
    const { repo, apply } = await fixed();
    repo.git('sparse-checkout', 'set', '--no-cone', '/other.txt');
    await apply();
    expect(readdirSync(repo.path).sort()).toEqual(['.git', 'other.txt']);
    expect(repo.git('status', '--short')).toBe('');
  });

  it('keeps the line ends that the checkout uses', async () => {
    const { repo, apply } = await fixed();
    repo.git('config', 'core.autocrlf', 'true');
    repo.write({ 'a.txt': null });
    repo.git('checkout', '--', 'a.txt');
    await apply();
    expect(repo.read('a.txt')).toBe(lines('fixed').replaceAll('\n', '\r\n'));
  });
});

describe('a branch that moved', () => {
  it('gets the fix replayed and checked again, once', async () => {
    const { repo, apply } = await fixed();
    const moved = repo.commit({ 'a.txt': lines('faulty', 'later') });
    const applied = await apply({}, { checks: ['grep -q fixed a.txt && grep -q later a.txt'] });
    expect(applied).toEqual({ commit: repo.git('rev-parse', 'HEAD'), how: 'replayed' });
    expect([repo.git('rev-parse', 'HEAD^'), repo.read('a.txt')]).toEqual([
      moved,
      lines('fixed', 'later'),
    ]);
    expect(await apply()).toEqual({ ...applied, how: 'already_applied' });
  });

  it('does not get back commits that were dropped from it', async () => {
    const { repo, apply } = await fixed();
    repo.git('commit', '--quiet', '--amend', '--message', 'Reworded');
    await apply();
    expect(repo.git('log', '--format=%s')).toBe('Proposed fix\nReworded\nStart');
  });

  it('is left alone on a conflict', async () => {
    const { repo, expectRefusal } = await fixed();
    repo.commit({ 'a.txt': lines('mine') });
    await expectRefusal('conflicts with work done since the review: both changed a.txt');
  });

  it('is left alone when the checks now fail', async () => {
    const { repo, expectRefusal } = await fixed();
    repo.commit({ 'other.txt': 'later\n' });
    await expectRefusal(
      '`exit 1` exited with status 1. Nothing was changed.',
      {},
      { checks: ['exit 1'] },
    );
  });

  it('is refused for a test that the fix breaks, but not for one that fails anyway', async () => {
    const { repo, apply, expectRefusal } = await fixed();
    const reading = (file: string) =>
      `require('node:test')('reads', () => require('fs').readFileSync('${file}'));`;
    const config = { checks: ['node --test'] };
    repo.commit({ 'old.test.js': reading('missing.txt'), 'new.test.js': reading('old.txt') });
    await expectRefusal('`node --test` exited with status 1', {}, config);
    repo.commit({ 'new.test.js': null });
    expect((await apply({}, config)).how).toBe('replayed');
  });

  it('is checked again only where the paths of a check cover the fix', async () => {
    const { repo, apply, expectRefusal } = await fixed();
    repo.commit({ 'other.txt': 'later\n' });
    const failingFor = (path: string) => ({ checks: [{ run: 'exit 1', paths: [path] }] });
    await expectRefusal('`exit 1` exited with status 1', {}, failingFor('a.txt'));
    expect((await apply({}, failingFor('other.txt'))).how).toBe('replayed');
  });

  it('keeps a commit that is made while the checks run', async () => {
    const { repo, apply } = await fixed();
    repo.commit({ 'other.txt': 'later\n' });
    const checks = [`git -C ${repo.path} commit --quiet --allow-empty --message Meanwhile`];
    await expect(apply({}, { checks })).rejects.toThrow(
      'The branch moved while the fix was being checked.',
    );
    expect(repo.git('log', '-1', '--format=%s')).toBe('Meanwhile');
  });
});

describe("the user's own work", () => {
  const overlaps: Record<string, (repo: TestRepository) => unknown> = {
    'an edit': (repo) => repo.write({ 'a.txt': lines('faulty', 'mine') }),
    'a deletion': (repo) => repo.write({ 'a.txt': null }),
    'an edit of a file that the fix deletes': (repo) => repo.write({ 'old.txt': 'mine\n' }),
    'an edit that is only staged': (repo) => {
      repo.write({ 'a.txt': 'mine\n' });
      repo.git('add', 'a.txt');
      repo.write({ 'a.txt': lines('faulty') });
    },
    'an edit marked assume-unchanged': (repo) => {
      repo.git('update-index', '--assume-unchanged', 'a.txt');
      repo.write({ 'a.txt': 'mine\n' });
    },
    'an untracked file': (repo) => repo.write({ 'new/b.txt': 'mine\n' }),
    'an ignored file': (repo) =>
      repo.write({ 'new/b.txt': 'mine\n', '.git/info/exclude': 'new\n' }),
    'an ignored file where a folder must go': (repo) =>
      repo.write({ new: 'mine\n', '.git/info/exclude': 'new\n' }),
  };

  it.each(Object.entries(overlaps))('is not overwritten: %s', async (_name, edit) => {
    const { repo, expectRefusal } = await fixed();
    edit(repo);
    await expectRefusal('The fix would overwrite your own changes to');
  });

  it('is not disturbed in the middle of a merge', async () => {
    const { repo, expectRefusal } = await fixed();
    repo.git('checkout', '--quiet', 'main');
    repo.commit({ 'other.txt': 'later\n' });
    repo.git('checkout', '--quiet', 'feature');
    repo.git('merge', '--no-commit', 'main');
    await expectRefusal('A merge is in progress');
  });

  it('is not disturbed in the middle of a rebase, though HEAD is detached', async () => {
    const { repo, expectRefusal } = await fixed();
    expect(() => repo.git('rebase', '--exec', 'false', 'main')).toThrow();
    await expectRefusal('A rebase is in progress');
  });

  it.each(['index.lock', 'refs/heads/feature.lock'])(
    'is left as it was when git holds %s',
    async (lock) => {
      const { repo, start, apply } = await fixed();
      repo.write({ [`.git/${lock}`]: '' });
      await expect(apply()).rejects.toMatchObject({ kind: 'conflict' });
      expect([repo.git('rev-parse', 'HEAD'), repo.git('status', '--short')]).toEqual([start, '']);
    },
  );

  it('is not guessed at when the branch is gone', async () => {
    const { expectRefusal } = await fixed();
    await expectRefusal('The branch gone no longer exists.', { branch: 'gone' });
  });
});

describe('uncommitted work', () => {
  const uncommitted = { 'a.txt': lines('draft'), 'mine.txt': 'untracked\n' };

  it('has its files edited, and its index and HEAD left alone', async () => {
    const { repo, fixCommit, apply } = await fixed({ uncommitted });
    const gitState = () => [repo.git('rev-parse', 'HEAD'), fingerprint(repo.path)['.git/index']];
    const before = gitState();
    expect(await apply()).toEqual({ commit: fixCommit, how: 'working_tree' });
    expect(await apply()).toEqual({ commit: fixCommit, how: 'already_applied' });
    expect(gitState()).toEqual(before);
    expect(repo.read('a.txt')).toBe(lines('fixed'));
    expect(repo.git('status', '--short')).toBe('M a.txt\n D old.txt\n?? mine.txt\n?? new/');
  });

  it('keeps later edits of other lines, if the checks still pass', async () => {
    const { repo, apply, expectRefusal } = await fixed({ uncommitted });
    repo.write({ 'a.txt': lines('draft', 'later') });
    await expectRefusal('`false` exited with status 1', {}, { checks: ['false'] });
    const { commit } = await apply();
    expect(repo.read('a.txt')).toBe(lines('fixed', 'later'));
    expect(repo.git('show', `${commit}:a.txt`)).toBe(lines('fixed', 'later').trim());
  });

  it('has its files edited before the first commit too', async () => {
    const repo = new TestRepository();
    repo.write({ 'a.txt': lines('draft') });
    const start = await commitUncommitted(repo.path, null);
    const draft = new Draft(repo.path, start);
    await draft.write('a.txt', Buffer.from(lines('fixed')));
    const fixCommit = await draft.commit();
    const request = { branch: 'main', checkout: repo.path, start, fixCommit, uncommitted: true };
    const applied = await applyFix(workContext(repo.path), request);
    expect([applied.how, repo.read('a.txt')]).toEqual(['working_tree', lines('fixed')]);
  });

  it('is finished after a crash part of the way', async () => {
    const { repo, fixCommit, apply } = await fixed({ uncommitted });
    repo.write({ 'old.txt': null, 'new/b.txt': 'new\n' });
    expect(await apply()).toEqual({ commit: fixCommit, how: 'working_tree' });
  });

  it.each([
    [{ 'a.txt': lines('mine') }, 'both changed a.txt'],
    [{ 'new/b.txt': 'mine\n' }, 'new/b.txt'],
    [
      { 'new/b.txt': 'mine\n', '.git/info/exclude': 'new\n' },
      'would overwrite your own changes to new/b.txt',
    ],
  ])('is left alone when it now overlaps: %j', async (files, message) => {
    const { repo, expectRefusal } = await fixed({ uncommitted });
    repo.write(files);
    await expectRefusal(message);
  });
});
