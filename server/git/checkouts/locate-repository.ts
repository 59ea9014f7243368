import { realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve, basename, dirname } from 'node:path';
import { FixpointError } from '@/server/domain/errors';
import { git, askGit, tryGit } from '@/server/git/run-git';

/** Where git looks for the repository's hooks. */
export async function hooksFolder({ checkout, gitDir }: RepositoryLocation): Promise<string> {
  const values = await git(checkout, ['config', '--get-all', 'core.hooksPath']);
  // The last value is the one with which Fixpoint switches hooks off for its own git commands.
  const configured = values.split('\n').at(-2);
  if (!configured) return join(gitDir, 'hooks');
  return resolve(checkout, configured.replace(/^~(?=\/)/, homedir()));
}

export interface RepositoryLocation {
  name: string;
  /** Shared by all linked worktrees, so it identifies the repository. */
  gitDir: string;
  /** The main working tree; for a bare repository, the repository itself. */
  root: string;
  /** The working tree that the given path lies in. */
  checkout: string;
}

async function rootOf(gitDir: string, top: string | null): Promise<string> {
  if (basename(gitDir) === '.git') return dirname(gitDir);
  if (top === null) return gitDir;
  // A linked worktree of a bare repository, or a checkout whose git folder is kept elsewhere.
  const isBare = await askGit(top, ['config', '--local', '--type=bool', 'core.bare']);
  return isBare === 'true' ? gitDir : top;
}

export async function locateRepository(path: string): Promise<RepositoryLocation> {
  const folder = resolve(path);
  const isFolder = await stat(folder).then(
    (entry) => entry.isDirectory(),
    () => false,
  );
  if (!isFolder) {
    throw new FixpointError(
      'bad_input',
      `There is no folder at ${folder}. Give the path of a git repository.`,
    );
  }
  const query = ['rev-parse', '--git-common-dir', '--is-inside-work-tree', '--show-cdup'];
  const answer = await tryGit(folder, query);
  if (answer.exitCode !== 0) {
    const message = answer.stderr.includes('not a git repository')
      ? `${folder} is not a git repository. Give the path of one, or run "git init" there.`
      : `Git cannot open ${folder}: ${answer.stderr}`;
    throw new FixpointError('bad_input', message);
  }
  const [commonDir = '', inWorkTree, wayUp = ''] = answer.stdout.toString().split('\n');
  const realFolder = await realpath(folder);
  const gitDir = await realpath(resolve(realFolder, commonDir));
  const top = inWorkTree === 'true' ? resolve(realFolder, wayUp) : null;
  const root = await rootOf(gitDir, top);
  // A bare repository with worktrees is often kept in `project/.bare`.
  const name = basename(basename(root) === '.bare' ? dirname(root) : root, '.git');
  return { name, gitDir, root, checkout: top ?? root };
}
