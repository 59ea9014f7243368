import { mkdir, mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { parse } from 'yaml';
import { commitTree } from '@/server/git/patches/commit-tree';
import { git } from '@/server/git/run-git';
import { packagePath } from '@/server/platform/package-root';
import type { App } from '@/server/services/app';
import { startReview } from '@/server/services/runs/start-review';
import { saveSettings } from '@/server/services/settings/edit-settings';
import type { Run } from '@/server/store/runs/runs';
import { addRepository } from './add-repository';

interface ExampleCommit {
  branch: string;
  message: string;
  files: Record<string, string>;
}

async function writeRepository(folder: string, commits: ExampleCommit[]): Promise<void> {
  await mkdir(folder);
  await git(folder, ['init', '--quiet', '--template=']);
  let parent: string | null = null;
  for (const { branch, message, files } of commits) {
    for (const [path, content] of Object.entries(files)) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), content);
    }
    await git(folder, ['add', '--all', '--force']);
    const tree = await git(folder, ['write-tree']);
    parent = await commitTree(folder, { tree, parent, message, date: new Date() });
    await git(folder, ['update-ref', `refs/heads/${branch}`, parent]);
    await git(folder, ['symbolic-ref', 'HEAD', `refs/heads/${branch}`]);
  }
}

/** Makes a small git repository in the data folder and reviews it like any other. */
export async function createExample(app: App, actor: string): Promise<Run> {
  const script = await readFile(packagePath('server/services/repositories/example.yaml'), 'utf8');
  const source = join(await mkdtemp(join(app.home, 'example-')), 'invoices');
  await writeRepository(source, parse(script) as ExampleCommit[]);
  const { repository } = await addRepository(app, source);
  // The code is our own, so it needs no sandbox.
  const values = { checks: ['npm test'], run_tests: { enabled: true } };
  await saveSettings(app, actor, { repositoryId: repository.id, values });
  return startReview(app, actor, { source });
}
