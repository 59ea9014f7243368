import { posix } from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';

type Table = Record<string, unknown>;

/** Each dependency's name, with how it is asked for. */
export type Dependencies = Map<string, string>;

// Such as devDependencies, build-dependencies, dependency-groups, overrides and Cargo's patch.
const SECTION = /dependenc|^(requires|overrides|resolutions|patch)$/i;

function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function requirement(line: string): [string, string] {
  return [/^[\w.-]+/.exec(line)?.[0].toLowerCase() ?? line, line];
}

function entriesOf(section: unknown): [string, string][] {
  if (Array.isArray(section))
    return section.filter((item) => typeof item === 'string').map(requirement);
  if (!isTable(section)) return [];
  return Object.entries(section).flatMap(([name, wanted]): [string, string][] =>
    Array.isArray(wanted) ? entriesOf(wanted) : [[name, JSON.stringify(wanted)]],
  );
}

function inTables(table: unknown): [string, string][] {
  if (!isTable(table)) return [];
  return Object.entries(table).flatMap(([key, value]) =>
    SECTION.test(key) ? entriesOf(value) : inTables(value),
  );
}

function matching(pattern: RegExp): (text: string) => [string, string][] {
  return (text) =>
    [...text.matchAll(pattern)].map(([whole, name = '']) => [name, whole.replace(/\s+/g, ' ')]);
}

function inRequirements(text: string): [string, string][] {
  const lines = text.split('\n').map((line) => line.replace(/(^|\s)#.*/, '').trim());
  return lines.filter((line) => line !== '' && !line.startsWith('--hash')).map(requirement);
}

const READERS: [RegExp, (text: string) => [string, string][]][] = [
  [/^package\.json$/, (text) => inTables(parseJson(text))],
  [/^(pyproject|Cargo)\.toml$/, (text) => inTables(parseToml(text))],
  [/^requirements.*\.(txt|in)$/, inRequirements],
  [/^go\.mod$/, matching(/(\S+\.\S+) +(v\d\S*|=>.*)/g)],
  [/^pom\.xml$/, matching(/<dependency>[^]*?<artifactId>(.*?)<[^]*?<\/dependency>/g)],
  [/^build\.gradle(\.kts)?$/, matching(/["']([\w.-]+:[\w.-]+)(:[^"']*)?["']/g)],
];

/** Null for a file that is no manifest. One that does not parse asks for nothing. */
export function dependenciesIn(path: string, text: string): Dependencies | null {
  const read = READERS.find(([name]) => name.test(posix.basename(path)))?.[1];
  if (!read) return null;
  const found: Dependencies = new Map();
  try {
    for (const [name, wanted] of read(text.replace(/^\uFEFF/, '')))
      found.set(name, [found.get(name), wanted].filter(Boolean).join(' '));
  } catch {
    return new Map();
  }
  return found;
}
