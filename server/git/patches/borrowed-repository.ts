import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { git } from '@/server/git/run-git';

/** Keeps the user's filters, templates and ignore rules out of a borrowed repository. */
export const NO_USER_SETTINGS = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };

// Outranks every .gitattributes, so that a file holds exactly the bytes of its blob.
const NO_CONVERSION = '* -text -eol -filter -ident -working-tree-encoding !diff\n';

export function ignoreMissing(error: NodeJS.ErrnoException): null {
  if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return null;
  throw error;
}

/** Makes `folder` an empty repository that can read the objects of `repo` and cannot write them. */
export async function initBorrowing(folder: string, repo: string): Promise<void> {
  const query = ['--git-path', 'objects', '--git-path', 'shallow', '--show-object-format'];
  const answer = await git(repo, ['rev-parse', ...query]);
  const [objects = '', shallow = '', format] = answer.split('\n');
  await git(folder, ['init', '--quiet', '--template=', `--object-format=${format}`], {
    env: NO_USER_SETTINGS,
  });
  const gitDir = join(folder, '.git');
  await mkdir(join(gitDir, 'info'), { recursive: true });
  await Promise.all([
    writeFile(join(gitDir, 'objects/info/alternates'), `${resolve(repo, objects)}\n`),
    writeFile(join(gitDir, 'info/attributes'), NO_CONVERSION),
    writeFile(join(gitDir, 'config'), '[core]\n\thooksPath = /dev/null\n', { flag: 'a' }),
    copyFile(resolve(repo, shallow), join(gitDir, 'shallow')).catch(ignoreMissing),
  ]);
}
