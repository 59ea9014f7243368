import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { FixpointError } from '@/server/domain/errors';
import { decodeText } from '@/server/formats/decode-text';
import type { Snapshot } from '@/server/git/files/snapshot';
import { packagePath } from '@/server/platform/package-root';
import { failedExamples } from './check-examples';
import { compileRule, parseRules } from './parse-rules';
import type { Rule } from './rule';

const REPOSITORY_RULE = /^\.fixpoint\/rules\/.+\.ya?ml$/;

async function readBuiltinRules(): Promise<Rule[]> {
  const folder = packagePath('server', 'code', 'rules', 'builtin');
  const names = (await readdir(folder, { recursive: true })).filter((name) =>
    name.endsWith('.yaml'),
  );
  const files = names
    .sort()
    .map(async (name) => parseRules(name, await readFile(join(folder, name), 'utf8')));
  return (await Promise.all(files)).flat().map(({ rule }) => rule);
}

let builtin: Promise<Rule[]> | undefined;

export function builtinRules(): Promise<Rule[]> {
  return (builtin ??= readBuiltinRules());
}

async function readRepositoryFile(base: Snapshot, path: string): Promise<Rule[]> {
  const text = await base.read(path);
  if (text === null) {
    throw new FixpointError('bad_input', `The rule file ${path} is not UTF-8. Save it as UTF-8.`);
  }
  const rules: Rule[] = [];
  for (const parsed of parseRules(path, decodeText(Buffer.from(text)))) {
    const rule = await compileRule(parsed);
    const [failure] = await failedExamples(rule);
    if (failure) throw parsed.refuse(failure);
    rules.push(rule);
  }
  return rules;
}

/**
 * The built-in rules and the repository's own, which replace built-in ones of the same id and
 * language. They come from the base, so that a branch cannot loosen its own review.
 */
export async function loadRules(base: Snapshot): Promise<Rule[]> {
  const paths = [...(await base.files()).keys()].filter((path) => REPOSITORY_RULE.test(path));
  const own = (await Promise.all(paths.map((path) => readRepositoryFile(base, path)))).flat();
  const isReplaced = ({ id, grammars }: Rule): boolean =>
    own.some((rule) => rule.id === id && rule.grammars.some((each) => grammars.includes(each)));
  return [...(await builtinRules()).filter((rule) => !isReplaced(rule)), ...own];
}
