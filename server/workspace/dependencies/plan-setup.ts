import { posix } from 'node:path';
import type { SetupStep } from '@/server/domain/settings/commands';
import { compiledInstaller } from './compiled-installers';
import { nodeInstaller } from './node-installers';
import { pythonInstaller } from './python-installers';
import { under, type Project, type Recipe } from './recipe';
import { splitLine, type Command } from './split-line';

/** A piece of a setup line. Without a recipe it runs every time; a string says why, for an install. */
export interface Piece {
  line: string;
  recipe: Recipe | string | null;
}

const VERSION_FILES = [
  '.tool-versions',
  'mise.toml',
  '.nvmrc',
  '.node-version',
  '.python-version',
  'rust-toolchain',
  'rust-toolchain.toml',
];

/** A lockfile is of no use without these, which lie beside it. */
const COMPANIONS: [RegExp, string[]][] = [
  [
    /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lockb?)$/,
    ['package.json', '.npmrc', '.yarnrc.yml'],
  ],
  [/^(uv|poetry)\.lock$/, ['pyproject.toml']],
  [/^go\.sum$/, ['go.mod']],
  [/^Cargo\.lock$/, ['Cargo.toml']],
  [/^Gemfile\.lock$/, ['Gemfile']],
  [/^composer\.lock$/, ['composer.json']],
];

async function knownRecipe(command: Command | null, project: Project): Promise<Piece['recipe']> {
  if (!command) return null;
  for (const installer of [nodeInstaller, pythonInstaller, compiledInstaller]) {
    const recipe = await installer(command, project);
    if (typeof recipe === 'string') return recipe;
    if (!recipe) continue;
    const versions = [...VERSION_FILES, ...under(command.folder, VERSION_FILES)];
    return { ...recipe, inputs: [...recipe.inputs, ...versions] };
  }
  return null;
}

async function declaredPiece(run: string, dependsOn: string[], project: Project): Promise<Piece> {
  const declared = project.find(
    dependsOn.flatMap((glob) => [posix.join(glob), posix.join(glob, '**')]),
  );
  if (declared.length === 0)
    return { line: run, recipe: 'its depends_on matches no committed file' };
  const [first, second] = splitLine(run);
  const known = second ? null : await knownRecipe(first?.command ?? null, project);
  if (typeof known === 'string') return { line: run, recipe: known };
  if (known) return { line: run, recipe: { ...known, inputs: [...known.inputs, ...declared] } };

  const words = new Set(run.split(/[\s"'=;&|<>()]+/).map((word) => posix.normalize(word)));
  const named = project.find(['**']).filter((path) => words.has(path));
  const companions = declared.flatMap((path) =>
    under(
      posix.dirname(path),
      COMPANIONS.find(([name]) => name.test(posix.basename(path)))?.[1] ?? [],
    ),
  );
  const inputs = [...declared, ...named, ...companions, ...VERSION_FILES];
  return { line: run, recipe: { family: null, inputs, lines: [{ run }] } };
}

/** Each piece is planned when its turn comes, since the one before may have written a manifest. */
export async function* piecesOf(
  { run, depends_on = [] }: SetupStep,
  project: Project,
): AsyncGenerator<Piece> {
  if (depends_on.length > 0) return yield await declaredPiece(run, depends_on, project);
  const parts = splitLine(run);
  const recipes = await Promise.all(parts.map(({ command }) => knownRecipe(command, project)));
  if (recipes.every((recipe) => recipe === null)) return yield { line: run, recipe: null };
  for (const [index, { line, command }] of parts.entries()) {
    yield {
      line,
      recipe: index === 0 ? (recipes[0] ?? null) : await knownRecipe(command, project),
    };
  }
}
