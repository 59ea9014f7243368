import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { startReview } from '@/server/services/runs/start-review';
import { useApp } from '@/testing/app';
import { faultyRepository } from '@/testing/faulty-repository';
import { tempFolder } from '@/testing/temp-folder';
import { addRepository } from './add-repository';

const app = useApp();

describe('adding a repository', () => {
  it('knows a subfolder and a linked worktree for the same repository', async () => {
    const repo = faultyRepository();
    const linked = join(tempFolder(), 'linked');
    repo.git('worktree', 'add', linked, 'main');
    const { repository } = await addRepository(app, join(repo.path, 'src'));

    expect(repository.path).toBe(repo.path);
    expect(await addRepository(app, linked)).toEqual({ repository, checkout: linked });
  });

  it('clones a URL, and fetches before each review', async () => {
    const repo = faultyRepository();
    repo.git('checkout', 'main');
    const { repository } = await addRepository(app, `file://${repo.path}`);
    repo.git('checkout', 'feat/pay');
    const pushed = repo.commit({ 'src/two.js': 'export const two = 2;\n' });
    repo.git('checkout', 'main');

    expect(
      await startReview(app, 'test', { source: repository.path, head: 'feat/pay' }),
    ).toMatchObject({
      repositoryId: repository.id,
      commit: pushed,
      baseCommit: repo.git('rev-parse', 'main'),
    });
  });
});
