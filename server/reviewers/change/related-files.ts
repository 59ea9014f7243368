import { posix } from 'node:path';
import pLimit from 'p-limit';
import { openSource } from '@/server/code/code-file';
import { importsOfSource, partsOfName, type Import } from '@/server/code/imports';
import { isTestPath } from '@/server/code/tests/test-paths';
import { groupBy } from '@/server/domain/collections';
import type { ChangedFile } from '@/server/domain/reviews/change';
import type { OpenChange } from './open-change';

/** A syntax tree takes many times the memory of its text, so few are held at once. */
export const PARSED_AT_ONCE = 4;

function moduleOf(path: string): string {
  return path.replace(/\.\w+$/, '').replace(/\/(index|__init__|mod)$/, '');
}

/** `a/b/c.ts` can be imported as a/b/c, b/c or c, depending on the project's roots. */
function namesOf(path: string): string[] {
  const segments = moduleOf(path).split('/');
  return segments.map((_segment, index) => segments.slice(index).join('/'));
}

/** Python's `..a.b` as `../a/b`. */
function undotted(name: string): string {
  const dots = /^\.*/.exec(name)?.[0].length ?? 0;
  const prefix = dots === 0 ? '' : `./${'../'.repeat(dots - 1)}`;
  return prefix + partsOfName(name).join('/');
}

function modulesOf({ specifier, form, bindings }: Import): string[] {
  if (form === 'folder') return [];
  if (form === 'file') {
    return [specifier.replace(/\.([cm]?[jt]sx?|h|hpp|rb)$/, '').replace(/\/index$/, '')];
  }
  const module = undotted(specifier);
  return [module, ...bindings.map(({ imported }) => `${module}/${imported}`)];
}

function importedNames(path: string, imports: Import[]): string[] {
  return imports
    .flatMap(modulesOf)
    .map((name) =>
      name.startsWith('.') ? posix.join(posix.dirname(path), name) : name.replace(/^[@~#]\//, ''),
    );
}

/** The name that a source file and its test share. */
function subjectOf(path: string): string {
  return posix.basename(moduleOf(path)).replace(/^test_|[._-](test|spec)$|Tests?$/, '');
}

/** Where many tests share a name, the one beside the source is its own. */
function testsOf(source: ChangedFile, sameSubject: ChangedFile[]): ChangedFile[] {
  const folder = posix.dirname(source.path);
  const beside = sameSubject.filter((test) => posix.dirname(test.path) === folder);
  return beside.length > 0 ? beside : sameSubject;
}

/** For each file, the other changed files that its review rests on: its imports and its tests. */
export async function relatedFiles(change: OpenChange): Promise<Map<string, ChangedFile[]>> {
  const { files, head } = change;
  const named = files.flatMap((file) =>
    [file.path, file.oldPath ?? []].flat().flatMap((path) => {
      return namesOf(path).map((name) => ({ name, file }));
    }),
  );
  const byName = groupBy(named, ({ name }) => name);
  const tests = files.filter((file) => isTestPath(file.path));
  const testsBySubject = groupBy(tests, (test) => subjectOf(test.path));
  const related = new Map(files.map((file) => [file.path, new Set<ChangedFile>()]));

  function link(from: ChangedFile, to: ChangedFile): void {
    if (from === to) return;
    related.get(from.path)?.add(to);
    if (isTestPath(from.path) !== isTestPath(to.path)) related.get(to.path)?.add(from);
  }

  const sources = await Promise.all(files.map(({ path }) => openSource(head, path)));
  const inTurn = pLimit(PARSED_AT_ONCE);
  const imports = await Promise.all(sources.map((source) => inTurn(importsOfSource, source)));
  files.forEach((file, index) => {
    for (const name of importedNames(file.path, imports[index] ?? [])) {
      for (const imported of byName.get(name) ?? []) link(file, imported.file);
    }
    if (isTestPath(file.path)) return;
    const sameSubject = testsBySubject.get(subjectOf(file.path)) ?? [];
    for (const test of testsOf(file, sameSubject)) link(file, test);
  });
  return new Map([...related].map(([path, others]) => [path, [...others]]));
}
