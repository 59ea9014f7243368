import { posix } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import * as z from 'zod';
import { lineFor, parsed, under, valuesOf, type Project, type Recipe } from './recipe';
import { isInside, type Command } from './split-line';

const FILE_FLAGS = ['-r', '--requirement', '--requirements', '-c', '--constraint', '--constraints'];
const LINK_FLAGS = ['-f', '--find-links'];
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

/** The repository's own packages, which must never be fetched from a registry in their place. */
async function ownNames(project: Project): Promise<string[]> {
  const texts = await Promise.all(
    project.find(['**/{pyproject.toml,setup.py,setup.cfg}']).map((path) => project.text(path)),
  );
  return [...texts.join('\n').matchAll(/\bname\s*=\s*["']?([\w.-]+)/g)].map(([, name = '']) =>
    normal(name),
  );
}

/** What a local project needs from others. An extra may name the project itself, for more extras. */
async function declaredBy(project: Project, folder: string, extras: string): Promise<string[]> {
  const text = await project.text(posix.join(folder, 'pyproject.toml'));
  const table = pyprojectSchema.safeParse(parsed(text, parseToml)).data?.project;
  // Only uv itself knows where those come from.
  if (!table || text?.includes('tool.uv.sources')) return [];
  const needs = [...table.dependencies];
  const wanted = new Set(extras.split(',').map((extra) => extra.trim()));
  for (const extra of wanted) {
    for (const need of table['optional-dependencies'][extra] ?? []) {
      needs.push(need);
      const more = nameOf(need) === normal(table.name) ? /\[(.*?)\]/.exec(need)?.[1] : '';
      for (const name of more?.split(',') ?? []) wanted.add(name.trim());
    }
  }
  return needs;
}

function nameOf(requirement: string): string {
  return normal(/^[\w.-]*/.exec(requirement)?.[0] ?? '');
}

/** Requirements files and those that they include, each without its lines that name local code. */
async function readRequirements(
  project: Project,
  first: string[],
): Promise<{ edited: Record<string, string>; local: string[]; links: string[] }> {
  const paths = new Set(first);
  const edited: Record<string, string> = {};
  const [local, links]: [string[], string[]] = [[], []];
  for (const path of paths) {
    const kept: string[] = [];
    for (const line of (await project.text(path))?.split(/\r?\n/) ?? []) {
      const words = line
        .replace(/(^|\s)#.*/, '')
        .trim()
        .split(/\s+/);
      for (const file of valuesOf(words, FILE_FLAGS))
        paths.add(posix.join(posix.dirname(path), file));
      links.push(...under(posix.dirname(path), valuesOf(words, LINK_FLAGS)));
      const [target = words[0] ?? ''] = valuesOf(words, EDITABLE_FLAGS);
      if (LOCAL.test(target) || words.some((word) => word.startsWith('file:'))) local.push(target);
      else kept.push(line);
    }
    edited[path] = kept.join('\n');
  }
  return { edited, local, links };
}

/** Local projects give way to what they declare. The line as written then adds them, each time. */
export async function pipRecipe(
  command: Command,
  project: Project,
  start: number,
): Promise<Recipe | null> {
  const { words, folder } = command;
  const args = words.slice(start).map((word) => word.replace(/^--editable=|^-e(?=\.)/, ''));
  if (args.some((word) => /^(-t|--(target|prefix|root|system|python))(=|$)/.test(word)))
    return null;
  const files = valuesOf(args, FILE_FLAGS);
  const links = valuesOf(args, LINK_FLAGS);
  if (!files.every(isInside)) return null;
  const isLocal = (word: string, index: number): boolean =>
    EDITABLE_FLAGS.includes(args[index - 1] ?? '') ||
    (LOCAL.test(word) && ![...files, ...links].includes(word) && !word.startsWith('-'));
  const listed = await readRequirements(project, under(folder, files));
  const local = [...args.filter(isLocal), ...listed.local];
  const declared = await Promise.all(
    local.map((target) => {
      const [, path = target, extras = ''] = LOCAL.exec(target) ?? [];
      return declaredBy(project, posix.join(folder, path), extras);
    }),
  );
  const own = local.length > 0 ? await ownNames(project) : [];
  const needs = args.includes('--no-deps')
    ? []
    : declared.flat().filter((need) => !own.includes(nameOf(need)));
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
      ...project.find(
        [...under(folder, links), ...listed.links].map((link) => posix.join(link, '*')),
      ),
      ...under(folder, readsProject ? ['pyproject.toml'] : []),
    ],
    edited: listed.edited,
    lines: isEmpty ? [] : [{ run: lineFor(command, [...words.slice(0, start), ...wanted]) }],
    afterwards: local.length > 0 ? [lineFor(command, words)] : [],
  };
}
