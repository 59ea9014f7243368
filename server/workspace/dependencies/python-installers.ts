import { posix } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { z } from 'zod';
import {
  lineFor,
  parsed,
  under,
  valuesOf,
  type Installer,
  type Project,
  type Recipe,
} from './recipe';
import { isInside, type Command } from './split-line';

const PYTHON = /^python[\d.]*$/;
const FILE_FLAGS = ['-r', '--requirement', '--requirements', '-c', '--constraint', '--constraints'];
const EDITABLE_FLAGS = ['-e', '--editable'];
/** A folder or file, not a name or a URL. It captures the path and the extras. */
const LOCAL = /^(?:file:)?((?:\.|[\w.-]*\/)[^[\s]*)(?:\[(.*)\])?$/;

const requirements = z.array(z.string()).catch([]);
const pyprojectSchema = z.object({
  project: z.object({
    name: z.string(),
    dependencies: requirements,
    'optional-dependencies': z.record(z.string(), requirements).catch({}),
  }),
});

const normal = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '-');

interface Declared {
  name: string;
  needs: string[];
}

/** What a local project needs from others. An extra may name the project itself, for more extras. */
async function declaredBy(
  project: Project,
  folder: string,
  extras: string,
): Promise<Declared | null> {
  const text = await project.text(posix.join(folder, 'pyproject.toml'));
  const table = pyprojectSchema.safeParse(parsed(text, parseToml)).data?.project;
  if (!table) return null;
  const needs = [...table.dependencies];
  const wanted = new Set(extras.split(',').map((extra) => extra.trim()));
  for (const extra of wanted) {
    for (const need of table['optional-dependencies'][extra] ?? []) {
      needs.push(need);
      const more = nameOf(need) === normal(table.name) ? /\[(.*?)\]/.exec(need)?.[1] : '';
      for (const name of more?.split(',') ?? []) wanted.add(name.trim());
    }
  }
  return { name: normal(table.name), needs };
}

function nameOf(requirement: string): string {
  return normal(/^[\w.-]*/.exec(requirement)?.[0] ?? '');
}

/** Requirements files and those that they include, each without its lines that name local code. */
async function readRequirements(
  project: Project,
  first: string[],
): Promise<{ edited: Record<string, string>; local: string[] }> {
  const paths = new Set(first);
  const [edited, local] = [{} as Record<string, string>, [] as string[]];
  for (const path of paths) {
    const kept: string[] = [];
    for (const line of (await project.text(path))?.split(/\r?\n/) ?? []) {
      const words = line
        .replace(/(^|\s)#.*/, '')
        .trim()
        .split(/\s+/);
      for (const file of valuesOf(words, FILE_FLAGS))
        paths.add(posix.join(posix.dirname(path), file));
      const [target = words[0] ?? ''] = valuesOf(words, EDITABLE_FLAGS);
      if (LOCAL.test(target) || words.some((word) => word.startsWith('file:'))) local.push(target);
      else kept.push(line);
    }
    edited[path] = kept.join('\n');
  }
  return { edited, local };
}

/** Local projects give way to what they declare. The line as written then adds them, each time. */
async function pipRecipe(
  command: Command,
  project: Project,
  start: number,
): Promise<Recipe | null> {
  const { words, folder } = command;
  const args = words.slice(start).map((word) => word.replace(/^--editable=|^-e(?=\.)/, ''));
  if (args.some((word) => /^(-t|--(target|prefix|root|system|python))(=|$)/.test(word)))
    return null;
  const files = valuesOf(args, FILE_FLAGS);
  if (!files.every(isInside)) return null;
  const isLocal = (word: string, index: number): boolean =>
    EDITABLE_FLAGS.includes(args[index - 1] ?? '') ||
    (LOCAL.test(word) && !files.includes(word) && !word.startsWith('-'));
  const listed = await readRequirements(project, under(folder, files));
  const local = [...args.filter(isLocal), ...listed.local];
  const declared = await Promise.all(
    local.map((target) => {
      const [, path = target, extras = ''] = LOCAL.exec(target) ?? [];
      return declaredBy(project, posix.join(folder, path), extras);
    }),
  );
  const own = declared.map((one) => one?.name);
  const needs = args.includes('--no-deps')
    ? []
    : declared.flatMap((one) => one?.needs ?? []).filter((need) => !own.includes(nameOf(need)));
  const others = args.filter(
    (word, index) => !isLocal(word, index) && !EDITABLE_FLAGS.includes(word),
  );
  const wanted = [...others, ...needs];
  const isEmpty = wanted.every((word) => word.startsWith('-') && !word.includes('='));
  const readsProject = args.some((word) => word.startsWith('--group'));
  return {
    family: 'python',
    inputs: [
      ...Object.keys(listed.edited),
      ...under(folder, readsProject ? ['pyproject.toml'] : []),
    ],
    edited: listed.edited,
    lines: isEmpty ? [] : [{ run: lineFor(command, [...words.slice(0, start), ...wanted]) }],
    afterwards: local.length > 0 ? [lineFor(command, words)] : [],
  };
}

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
