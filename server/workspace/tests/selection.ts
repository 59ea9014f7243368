import { posix } from 'node:path';
import type { TestResult, TestRunner } from '@/server/domain/runs/test-results';
import { escapeRegExp } from '@/server/domain/words';
import { NAME_SEPARATOR } from '@/server/formats/test-reports/reported-test';
import { isReworded } from './clean-results';

/** Some of the tests that an earlier run of the same check reported. */
export interface Selection {
  tests: TestResult[];
  /** Vitest and Jest work out for themselves which tests use these files. */
  relatedTo?: string[];
}

// The system refuses one argument or variable of more than 128 kB.
const LONGEST_ARGUMENT = 100_000;

function unique(texts: (string | null | undefined)[]): string[] {
  return [...new Set(texts.flatMap((text) => text ?? []))];
}

function ofRunner({ tests }: Selection, wanted: TestRunner): TestResult[] {
  return tests.filter(({ runner }) => runner === wanted);
}

/** Null where one of them has no name that its runner would know. */
function namesOf(tests: TestResult[]): string[] | null {
  const names = unique(tests.map(({ name }) => name));
  const isExact = tests.every((test) => !test.unloaded && !isReworded(test.name));
  return isExact && names.join(' ').length < LONGEST_ARGUMENT / 2 ? names : null;
}

/** The runners differ in what they put between a suite's name and a test's. */
function patternOf(names: string[]): string {
  const patterns = names.map((name) =>
    escapeRegExp(name).replaceAll(NAME_SEPARATOR, ' (?:> )?').replaceAll(' ', '\\s+'),
  );
  return `(?:^|\\s)(?:${patterns.join('|')})\\s*$`;
}

function forHooks(selection: Selection, root: string): object {
  const inRoot = (file: string): string => posix.join(root, file);
  const entries = (['vitest', 'jest', 'node', 'pytest'] as const).map((runner) => {
    const tests = ofRunner(selection, runner);
    const names = namesOf(tests);
    const files = unique(tests.map(({ file }) => file)).map(inRoot);
    const related = selection.relatedTo?.map(inRoot);
    return [runner, { files, names, pattern: names && patternOf(names), related }];
  });
  return Object.fromEntries(entries);
}

function forGo(tests: TestResult[]): Record<string, string> {
  const topLevel = tests.map((test) => ({ ...test, name: test.name.replace(/\/.*/s, '') }));
  const names = namesOf(topLevel);
  return {
    'go-packages': unique(tests.map(({ unit }) => unit)).join('\n'),
    'go-pattern': names ? `^(${names.map(escapeRegExp).join('|')})$` : '.',
  };
}

function forCargo(tests: TestResult[]): Record<string, string> {
  const names = namesOf(tests);
  const areAllPaths = names?.every((name) => /^[\p{L}\d_:#]+$/u.test(name));
  return names && areAllPaths ? { 'cargo-names': names.join('\n') } : {};
}

/** The files, by name, from which the hooks learn what to run. */
export function selectionFiles(selection: Selection | null, root: string): Record<string, string> {
  if (!selection) return { 'selection.json': 'null' };
  return {
    'selection.json': JSON.stringify(forHooks(selection, root)),
    ...forGo(ofRunner(selection, 'go')),
    ...forCargo(ofRunner(selection, 'cargo')),
  };
}

/** Surefire's flags for the chosen tests. Null where they cannot be put into flags. */
export function mavenFlags(selection: Selection): string | null {
  const tests = ofRunner(selection, 'maven');
  if (tests.length === 0) return '-DskipTests=true';
  if (!tests.every(({ unit, file }) => file && /^[\w.$]+$/.test(unit ?? ''))) return null;
  // Old versions of Surefire take a method's name only where it is the one choice.
  const method = tests.length === 1 && /^\w+$/.test(namesOf(tests)?.[0] ?? '') && tests[0]?.name;
  const chosen = unique(tests.map(({ unit }) => unit)).join(',') + (method ? `#${method}` : '');
  if (chosen.length > LONGEST_ARGUMENT) return null;
  return `-Dtest=${chosen} -Dsurefire.failIfNoSpecifiedTests=false -DfailIfNoTests=false`;
}

/** Whether a failure to load may be why a test was not reported. */
export function hides(failure: TestResult, test: TestResult): boolean {
  if (!failure.unloaded || failure.runner !== test.runner) return false;
  const isByUnit = failure.runner === (failure.file === null ? 'go' : 'cargo');
  if (isByUnit) return failure.unit === test.unit;
  return failure.file === null || `${test.file}/`.startsWith(`${failure.file}/`);
}

/** Drops what a runner ran, or called skipped, beside the chosen tests. */
export function chosenAmong(results: TestResult[], { tests, relatedTo }: Selection): TestResult[] {
  const ids = new Set(tests.map(({ id }) => id));
  const unloaded = tests.filter((test) => test.unloaded);
  return results.filter(
    (result) =>
      ids.has(result.id) ||
      (relatedTo && (result.runner === 'vitest' || result.runner === 'jest')) ||
      unloaded.some((failure) => hides(failure, result)) ||
      (result.unloaded && tests.some((test) => hides(result, test))),
  );
}
