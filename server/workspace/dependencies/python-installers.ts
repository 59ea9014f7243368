import { posix } from 'node:path';
import { pipRecipe } from './pip-recipe';
import { lineFor, type Installer, type Project, type Recipe } from './recipe';
import { isInside, type Command } from './split-line';

const PYTHON = /^python[\d.]*$/;

function keepingOthers(words: string[]): string[] {
  const rest = words.filter((word) => !['--exact', '--inexact', '--sync'].includes(word));
  if (words.some((word) => posix.basename(word) === 'uv')) return [...rest, '--inexact'];
  return rest.map((word) => (word === 'sync' ? 'install' : word));
}

/** These can leave the project's own packages out, and then add them to what is installed. */
function lockedRecipe(command: Command, project: Project, flags: string[]): Recipe {
  const manifests = ['**/pyproject.toml', '**/{uv,poetry}.{lock,toml}'];
  const added = flags.filter((flag) => !command.words.includes(flag));
  return {
    family: 'python',
    inputs: project.find(manifests),
    lines: [{ run: lineFor(command, [...command.words, ...added]) }],
    // An exact sync would remove what later lines have installed by then.
    afterwards: [lineFor(command, keepingOthers(command.words))],
  };
}

export const pythonInstaller: Installer = async (command, project) => {
  const { words, activated } = command;
  const [path = '', ...rest] = words;
  const isModule = PYTHON.test(posix.basename(path)) && rest[0] === '-m';
  const [program = '', verb = '', next = ''] = isModule
    ? rest.slice(1)
    : [posix.basename(path), ...rest];
  const start = isModule ? 4 : 2;

  if (['venv', 'virtualenv'].includes(program) || (program === 'uv' && verb === 'venv')) {
    if (!rest.every(isInside)) return null;
    return { family: 'python', inputs: [], lines: [{ run: lineFor(command, words) }] };
  }
  if (program === 'uv' && verb === 'sync')
    return lockedRecipe(command, project, ['--no-install-local']);
  if (program === 'poetry' && ['install', 'sync'].includes(verb)) {
    return lockedRecipe(command, project, ['--no-root', '--no-directory']);
  }
  const isUvPip = program === 'uv' && verb === 'pip' && next === 'install';
  if (!isUvPip && !(/^pip[\d.]*$/.test(program) && verb === 'install')) return null;
  const staysInside =
    project.isSandboxed || isUvPip || activated !== null || (path.includes('/') && isInside(path));
  if (!staysInside) return 'it installs outside the worktree. Install into a virtual environment';
  return pipRecipe(command, project, isUvPip ? start + 1 : start);
};
