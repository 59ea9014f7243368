import { describe, expect, test } from 'vitest';
import { TestRepository } from '@/testing/repository';
import { advanceCheckout } from './update-checkout';

describe('a worker that wakes after another has applied the fix', () => {
  async function applied() {
    const repo = new TestRepository({ 'a.js': 'faulty\n' });
    const { base: from, head: to } = repo.branch('fix', { 'a.js': 'fixed\n' });
    repo.git('checkout', 'main');
    await advanceCheckout(repo.path, { from, to });
    return { repo, move: { from, to } };
  }

  test('leaves the files fixed', async () => {
    const { repo, move } = await applied();
    await advanceCheckout(repo.path, move);
    expect(repo.git('status', '--porcelain')).toBe('');
    expect(repo.read('a.js')).toBe('fixed\n');
  });

  test('leaves them fixed after further commits too', async () => {
    const { repo, move } = await applied();
    const later = repo.commit({ 'b.js': 'more\n' });
    await expect(advanceCheckout(repo.path, move)).rejects.toThrow('Git refused the fix');
    expect(repo.git('status', '--porcelain')).toBe('');
    expect(repo.git('rev-parse', 'HEAD')).toBe(later);
  });
});
