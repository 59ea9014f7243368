import { posix } from 'node:path';
import type { ReportedTest } from '@/server/formats/test-reports/reported-test';
import type { Snapshot } from '@/server/git/files/snapshot';
import { mapInTurns } from '@/server/platform/map-in-turns';

type Locator = (test: ReportedTest) => string | undefined;

/** Finds the files whose paths end in a given way. */
function byEnding(paths: string[]): (ending: string) => string[] {
  const byName = new Map<string, string[]>();
  for (const path of paths) {
    const namesakes = byName.get(posix.basename(path)) ?? [];
    byName.set(posix.basename(path), namesakes);
    namesakes.push(path);
  }
  return (ending) =>
    (byName.get(posix.basename(ending)) ?? []).filter((path) => `/${path}`.endsWith(`/${ending}`));
}

function onlyOne(paths: string[]): string | undefined {
  return paths.length === 1 ? paths[0] : undefined;
}

/** `a.b.C` gives a/b/C, a/b and a. */
function prefixesOf(parts: string[]): string[] {
  return parts.map((_, index) => parts.slice(0, parts.length - index).join('/'));
}

async function goLocator(snapshot: Snapshot): Promise<Locator> {
  const modules = (await snapshot.search('^module ', { regex: true, glob: 'go.mod' }))
    .map(({ path, text }) => ({ folder: posix.dirname(path), name: text.split(/[\s"]+/)[1] ?? '' }))
    .sort((a, b) => b.name.length - a.name.length);
  const functions = await snapshot.search('^func (Test|Example|Fuzz)', {
    regex: true,
    glob: '*_test.go',
  });
  const files = new Map(
    functions.map(({ path, text }) => [`${posix.dirname(path)} ${text.split(/[ (]/)[1]}`, path]),
  );
  return ({ unit = '', name }) => {
    const module = modules.find((candidate) => `${unit}/`.startsWith(`${candidate.name}/`));
    const folder = module && posix.join(module.folder, unit.slice(module.name.length));
    return files.get(`${folder} ${name.split('/')[0]}`);
  };
}

/** Cargo names a program's root file from its crate's folder, and a test by its modules. */
function cargoLocator(paths: string[]): Locator {
  const [endingIn, known] = [byEnding(paths), new Set(paths)];
  return ({ file, unit, name }) => {
    if (!file) return undefined;
    const isInCrate = (path: string): boolean =>
      `/${path}`.replaceAll('-', '_').endsWith(`/${unit}/${file}`.replaceAll('-', '_'));
    const candidates = endingIn(file);
    const root = candidates.find(isInCrate) ?? (known.has(file) ? file : onlyOne(candidates));
    if (!root || name.endsWith('(doc test)')) return root;
    const modules = prefixesOf(name.split('::').slice(0, -1))
      .flatMap((module) => [`${module}.rs`, `${module}/mod.rs`])
      .map((path) => posix.join(posix.dirname(root), path));
    return modules.find((path) => known.has(path)) ?? root;
  };
}

/** JUnit XML may give a path from some folder, or only a class or module. */
function junitLocator(paths: string[]): Locator {
  const endingIn = byEnding(paths);
  return ({ file, unit, name }) => {
    const dotted = prefixesOf((unit ?? name).replace(/\$.*/, '').split('.'));
    const endings = [
      ...[file, unit].flatMap((path) => (path ? posix.normalize(path) : [])),
      ...dotted.flatMap((stem) => ['java', 'kt', 'scala', 'py'].map((type) => `${stem}.${type}`)),
    ];
    return endings.map((ending) => onlyOne(endingIn(ending))).find(Boolean);
  };
}

/** Gives each test its file from the repository's root, or none. `root` is as commands see it. */
export async function locateTests(
  tests: ReportedTest[],
  { snapshot, root }: { snapshot: Snapshot; root: string },
): Promise<ReportedTest[]> {
  const paths = [...(await snapshot.files()).keys()];
  const uses = (...runners: string[]): boolean => tests.some((t) => runners.includes(t.runner));
  const byClass = uses('maven', 'junit') ? junitLocator(paths) : undefined;
  const locators: Partial<Record<ReportedTest['runner'], Locator>> = {
    go: uses('go') ? await goLocator(snapshot) : undefined,
    cargo: uses('cargo') ? cargoLocator(paths) : undefined,
    maven: byClass,
    junit: byClass,
  };
  return mapInTurns(tests, (test) => {
    const full = posix.normalize(test.file ?? '');
    const isInRoot = full.startsWith(`${root}/`);
    return {
      ...test,
      file: isInRoot ? full.slice(root.length + 1) : locators[test.runner]?.(test),
    };
  });
}
