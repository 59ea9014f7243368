import { posix } from 'node:path';
import { namedFunctions } from '@/server/code/functions';
import { quotesFile, sharesPackage, stemOf, usesOf } from '@/server/code/imports';
import { isTestPath } from '@/server/code/tests/test-paths';
import type { Examined, PatchedFile } from './examine';
import { namesFile } from './requests';
import { goesWithSecret } from './secret-files';

const MANIFEST_OF: Record<string, string> = {
  'package-lock.json': 'package.json',
  'pnpm-lock.yaml': 'package.json',
  'yarn.lock': 'package.json',
  'uv.lock': 'pyproject.toml',
  'poetry.lock': 'pyproject.toml',
  'go.sum': 'go.mod',
  'Cargo.lock': 'Cargo.toml',
};

function followsManifest(path: string, related: Set<string>): boolean {
  const manifest = MANIFEST_OF[posix.basename(path)];
  return manifest !== undefined && related.has(posix.join(posix.dirname(path), manifest));
}

const DOCUMENT = /\.(md|mdx|rst|adoc|txt)$|(^|\/)[^./]+$/i;
const FOR_READERS =
  /(^|\/)(readme|change(s|log)|history|news|release[-_]?notes|authors|upgrad\w+|migrat\w+)([-_.][^/]*)?$|(^|\/)(docs?|documentation|\.changeset|change(s|log\.d)|news(fragments)?)\/.*\./i;
// These steer agents and builds, wherever they lie.
const FOR_PROGRAMS =
  /(^|\/)((claude|agents|gemini|skill)[^/]*\.md|[^/]*requirements[^/]*|CMakeLists\.txt)$/i;

const EXAMPLE = /^examples?\//;
const DECLARATIONS = /\.(d\.[cm]?ts|pyi)$/;

/** A repository's own rules often demand a changelog or docs entry with each fix. */
function isDocumentation({ path, kind }: PatchedFile): boolean {
  const isWritten = kind === 'added' || kind === 'modified';
  const isForReaders = EXAMPLE.test(path) || (DOCUMENT.test(path) && FOR_READERS.test(path));
  return isWritten && isForReaders && !FOR_PROGRAMS.test(path);
}

/** A file, with what it used before the patch. */
interface Importer {
  path: string;
  uses: (other: string) => boolean;
}

/** Judged on the text before the patch: a fixer must not make a file related by importing it. */
function isNeighbour(file: PatchedFile & Importer, flagged: Importer): boolean {
  if (sharesPackage(file.from, flagged.path) || file.uses(flagged.path)) return true;
  if (file.kind === 'added') return false;
  if (isTestPath(flagged.path) && stemOf(flagged.path) === stemOf(file.from)) return true;
  return flagged.uses(file.from);
}

/** Types that are kept apart from the code name its functions, and import none of it. */
async function declares(
  { before }: Examined,
  file: PatchedFile,
  flagged: string[],
): Promise<boolean> {
  if (!DECLARATIONS.test(file.from)) return false;
  const words = new Set(file.before?.split(/[^\w$]+/));
  const functions = flagged.map(async (path) => namedFunctions(path, await before.read(path)));
  return (await Promise.all(functions)).flat().some(({ name }) => words.has(name));
}

/** The changed files that have nothing to do with the findings, the reviewed change or their tests. */
export async function unrelatedFiles(patch: Examined, reviewed: string[]): Promise<string[]> {
  const flagged = patch.tasks.flatMap(({ finding }) => finding.file ?? []);
  // A finding that names no file, such as one from traces, may have its cause in any.
  if (flagged.length < patch.tasks.length) return [];
  const related = new Set([...flagged, ...reviewed]);
  const flaggedFiles = await Promise.all(
    flagged.map(async (path) => ({
      path,
      uses: await usesOf(path, await patch.before.read(path)),
    })),
  );
  const files = await Promise.all(
    patch.files.map(async (file) => ({ ...file, uses: await usesOf(file.from, file.before) })),
  );
  // A change ripples: a neighbour that the patch edits brings its own neighbours in.
  const centres = new Set<Importer>(flaggedFiles);
  for (const centre of centres) {
    for (const file of files.filter((other) => isNeighbour(other, centre))) {
      related.add(file.path);
      if (file.kind === 'modified' && !isTestPath(file.from)) centres.add(file);
    }
  }
  for (const file of files) {
    const isInvited = namesFile(patch, file.path) || goesWithSecret(patch.tasks, file.path);
    // A test may reach its subject through an index file or a fixture. Other gates judge its edits.
    const isRelated = related.has(file.from) || isTestPath(file.from);
    if (isRelated || isInvited || (await declares(patch, file, flagged))) related.add(file.path);
  }
  // A new file belongs where related code uses it. Iterating a Set also visits what is added.
  const added = patch.files.filter(({ kind }) => kind === 'added');
  for (const path of related) {
    const text = patch.files.find((file) => file.path === path)?.after ?? null;
    const uses = await usesOf(path, text);
    for (const { path: other } of added) {
      if (uses(other) || quotesFile(text, other)) related.add(other);
    }
  }
  return patch.files
    .filter((file) => !isDocumentation(file))
    .map(({ path }) => path)
    .filter((path) => !related.has(path) && !followsManifest(path, related));
}
