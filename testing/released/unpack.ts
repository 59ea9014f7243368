import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { TestRepository } from '@/testing/repository';
import { tempFolder } from '@/testing/temp-folder';
import { RECORDED_IN, releasedText } from './recording';

function rebuild(name: string, branch: string) {
  const repo = new TestRepository();
  const input = releasedText(`${name}.fast-import`);
  execFileSync('git', ['fast-import', '--quiet'], { cwd: repo.path, input });
  repo.git('checkout', '--quiet', '--force', branch);
  return repo;
}

/** The repositories as the release left them, with the same commits, and its backup of them. */
export function unpackRelease() {
  const shop = rebuild('shop', 'feat/draft');
  const draft = shop.git('for-each-ref', '--format=%(refname)', 'refs/fixpoint/uncommitted');
  shop.git('restore', '--source', draft, '.');
  const blog = rebuild('blog', 'feat/agent');

  /** A recorded file, with the paths of these repositories in place of the recorded ones. */
  const read = (name: string) =>
    releasedText(name)
      .replaceAll(`${RECORDED_IN}/shop`, shop.path)
      .replaceAll(`${RECORDED_IN}/blog`, blog.path);

  const backupFile = join(tempFolder(), 'fixpoint.backup');
  writeFileSync(backupFile, gzipSync(read('backup.jsonl')));
  return { shop, blog, read, backupFile };
}
