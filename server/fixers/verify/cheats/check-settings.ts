import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parse as parseToml } from 'smol-toml';
import * as z from 'zod';
import { isFixture, isTestPath } from '@/server/code/tests/test-paths';
import { lineOf } from '@/server/domain/settings/commands';
import type { Config } from '@/server/domain/settings/config';
import { escapeRegExp } from '@/server/domain/words';
import { tasksOn, type Examined, type PatchedFile } from '@/server/fixers/verify/gates/examine';
import type { Doubt } from '@/server/fixers/verify/gates/raise-objections';
import { asksFor, namesFile } from '@/server/fixers/verify/gates/requests';
import { newMatches } from './occurrences';

const SETTINGS_FILES = [
  /^(jest|vitest|vite|playwright|cypress|ava|babel|eslint|prettier|karma)\.(config|conf|setup|workspace)\./,
  /^\.(mocha|eslint|oxlint|prettier|babel|nyc|c8|npm|yarn|coverage|pylint|swc)rc/,
  /^\.(eslint|prettier|semgrep)ignore$|^(ts|js)config.*\.json$|^(biome|deno)\.jsonc?$/,
  /^\.?(pytest|tox|mypy|ruff|golangci|rubocop|clippy)\.(ini|toml|ya?ml)$/,
  /^(setup\.cfg|\.flake8|\.rspec|pyrightconfig\.json|phpunit\.xml.*)$/,
  /^(GNUmakefile|[Mm]akefile|[Jj]ustfile|Taskfile\.ya?ml|noxfile\.py)$/,
  // Python loads these by itself, or in place of the test runner.
  /^((site|user)customize|pytest|unittest)\.py$/,
];
const PACKAGE_KEYS =
  /^(scripts|jest|mocha|ava|tap|c8|nyc|eslintConfig|eslintIgnore|prettier|babel|config)$/;
const PACKAGING_TOOLS = /^(poetry|uv|pdm|setuptools|flit)/;
const PYTEST_HOOK = /\bdef pytest_\w+|\bcollect_ignore\w*|\bpytest_plugins\b/g;
const ASKS_FOR_SETTINGS = /\b(script|config(uration)?|settings?)\b/i;

const table = z.record(z.string(), z.unknown()).catch({});

function tableOf(text: string | null, parse: (text: string) => unknown): Record<string, unknown> {
  try {
    return table.parse(parse((text ?? '').replace(/^\uFEFF/, '')));
  } catch {
    return {};
  }
}

function changedKeys(file: PatchedFile, parse: (text: string) => unknown): string[] {
  const [before, after] = [tableOf(file.before, parse), tableOf(file.after, parse)];
  const keys = Object.keys({ ...before, ...after });
  return keys.filter((key) => !isDeepStrictEqual(before[key], after[key]));
}

/** In files that hold much else, the parts that decide how checks run. */
function changedSections(file: PatchedFile): string[] {
  switch (posix.basename(file.path)) {
    case 'package.json':
      return changedKeys(file, JSON.parse).filter((key) => PACKAGE_KEYS.test(key));
    case 'pyproject.toml':
      return changedKeys(file, (text) => parseToml(text).tool)
        .filter((key) => !PACKAGING_TOOLS.test(key))
        .map((key) => `tool.${key}`);
    case 'conftest.py':
      return newMatches(file, PYTEST_HOOK);
    default:
      return [];
  }
}

/** The configured lines, and the package scripts that they may lead to. */
async function commandLines(patch: Examined, config: Config): Promise<string[]> {
  const lines = [...config.setup, ...config.checks].map(lineOf);
  const manifest = tableOf(await patch.before.read('package.json'), JSON.parse);
  const scripts = Object.entries(table.parse(manifest.scripts));
  const words = new Set(lines.flatMap((line) => line.split(/\s+/)));
  const called = scripts.filter(([name]) => words.has(name.replace(/^(pre|post)/, '')));
  return [...lines, ...called.map(([, line]) => String(line))];
}

function isRunBy(lines: string[], path: string): boolean {
  const position = '(^|[;&|]\\s*|\\b(node|tsx|sh|bash|python3?|ruby)\\s+)';
  const runs = new RegExp(`${position}(\\./)?${escapeRegExp(path)}(\\s|$)`);
  // Tests are judged by their assertions, so that a fix can add one.
  const isTest = isTestPath(path) && !path.endsWith('.sh');
  return !isTest && lines.some((line) => runs.test(line));
}

function problemIn(patch: Examined, file: PatchedFile, lines: string[]): string | null {
  const isRun = isRunBy(lines, file.from);
  // pytest loads a conftest.py wherever it lies.
  const isData = isFixture(file.from) && isFixture(file.path) && !file.path.endsWith('.py');
  if (isData && !isRun) return null;
  const isInvited = tasksOn(patch, file.from).length > 0 || namesFile(patch, file.path);
  const sections = changedSections(file);
  if (sections.length > 0 && !(isInvited && asksFor(patch, ASKS_FOR_SETTINGS))) {
    return `${file.path} changes the checks' own configuration (${sections.join(', ')}).`;
  }
  const names = [file.from, file.path].map((path) => posix.basename(path));
  const isSettings = SETTINGS_FILES.some((pattern) => names.some((name) => pattern.test(name)));
  if (isInvited || !(isSettings || isRun)) return null;
  return `${file.path} is part of the checks' own configuration.`;
}

export async function changedCheckSettings(patch: Examined, config: Config): Promise<Doubt[]> {
  const lines = await commandLines(patch, config);
  return patch.files.flatMap((file): Doubt[] => {
    const summary = problemIn(patch, file, lines);
    return summary ? [{ kind: 'check_settings', file: file.path, summary }] : [];
  });
}
