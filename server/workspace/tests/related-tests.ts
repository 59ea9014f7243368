import { posix } from 'node:path';
import { importsFile, importsOf, stemOf, type Import } from '@/server/code/imports';
import type { TestResult } from '@/server/domain/runs/test-results';
import type { Snapshot } from '@/server/git/files/snapshot';
import type { Selection } from './selection';

const SOURCE = /\.([cm]?[jt]sx?|vue|svelte|py|go|rs|java|kt|rb|php|cs)$/;

/** The package of a Go or Java file, whose files use each other without an import. */
function packageOf(path: string): string | null {
  if (path.endsWith('.go')) return `go ${posix.dirname(path)}`;
  if (!/\.(java|kt)$/.test(path)) return null;
  return `java ${posix.dirname(path).replace(/(^|\/)src\/(main|test)\/\w+/, '$1src')}`;
}

/** The folder all of whose tests a file bears on: its crate, or that of a conftest.py. */
function reachOf(path: string, paths: Set<string>): string | null {
  if (posix.basename(path) === 'conftest.py') return path.slice(0, -'conftest.py'.length);
  if (!path.endsWith('.rs')) return null;
  const folders = path.split('/').map((_, at, parts) => parts.slice(0, at).join('/'));
  const crate = folders.findLast((folder) => paths.has(posix.join(folder, 'Cargo.toml')));
  return crate ? `${crate}/` : '';
}

/** Lists files under each word of their imports, so that few need a closer look. */
async function indexImports(
  snapshot: Snapshot,
  sources: string[],
): Promise<Map<string, Map<string, Import[]>>> {
  const texts = await Promise.all(sources.map((path) => snapshot.read(path)));
  const index = new Map<string, Map<string, Import[]>>();
  for (const [at, path] of sources.entries()) {
    const imports = await importsOf(path, texts[at] ?? null);
    const names = imports.flatMap(({ specifier, bindings }) => [
      ...specifier.split(/[/.:\\]/),
      ...bindings.map(({ imported }) => imported),
    ]);
    for (const name of names) {
      const word = name.toLowerCase();
      index.set(word, (index.get(word) ?? new Map<string, Import[]>()).set(path, imports));
    }
  }
  return index;
}

/** The files, and all that use them through any number of imports. */
export async function dependentsOf(snapshot: Snapshot, files: string[]): Promise<Set<string>> {
  const paths = new Set((await snapshot.files()).keys());
  const sources = [...paths].filter((path) => SOURCE.test(path));
  const index = await indexImports(snapshot, sources);
  const packages = new Map(sources.map((path) => [path, packageOf(path)]));
  const seenGroups = new Set<string | null>([null]);
  // A set's loop also visits what is added on the way.
  const reached = new Set(files);
  for (const file of reached) {
    for (const word of [stemOf(file), posix.basename(posix.dirname(file)).toLowerCase()]) {
      for (const [user, imports] of index.get(word) ?? []) {
        if (importsFile(imports, file)) reached.add(user);
      }
    }
    const [home, reach] = [packageOf(file), reachOf(file, paths)];
    if (seenGroups.has(home ?? reach)) continue;
    seenGroups.add(home ?? reach);
    for (const path of sources) {
      const isInReach = reach !== null && path.startsWith(reach);
      if (home === null ? isInReach : packages.get(path) === home) reached.add(path);
    }
  }
  return reached;
}

/**
 * Those of a check's tests that may run code in `files`, through any number of imports. Imports
 * are matched by name, so it errs towards more. A test whose file is unknown is always among them.
 */
export async function selectRelated(
  snapshot: Snapshot,
  tests: TestResult[],
  files: string[],
): Promise<Selection> {
  const others = tests.filter(({ runner }) => runner !== 'vitest' && runner !== 'jest');
  const reached = others.length > 0 ? await dependentsOf(snapshot, files) : new Set();
  const related = others.filter(({ file }) => file === null || reached.has(file));
  return { tests: related, relatedTo: files };
}
