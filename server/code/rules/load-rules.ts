import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ruleGrammarOf } from '@/server/code/syntax';
import { FixpointError } from '@/server/domain/errors';
import { decodeText } from '@/server/formats/decode-text';
import type { Snapshot } from '@/server/git/files/snapshot';
import { packagePath } from '@/server/platform/package-root';
import { failedExamples } from './check-examples';
import { compileRule, parseRules } from './parse-rules';
import { GRAMMARS_OF, type Rule } from './rule';

const REPOSITORY_RULE = /^\.fixpoint\/rules\/.+\.ya?ml$/;

/** It has a folder for each language. */
const BUILTIN = packagePath('server', 'code', 'rules', 'builtin');

type Language = keyof typeof GRAMMARS_OF;

async function readBuiltinRules(language: Language): Promise<Rule[]> {
  const files = (await readdir(join(BUILTIN, language)))
    .filter((name) => name.endsWith('.yaml'))
    .map((name) => join(language, name))
    .sort()
    .map(async (name) => parseRules(name, await readFile(join(BUILTIN, name), 'utf8')));
  return (await Promise.all(files)).flat().map(({ rule }) => rule);
}

const builtin = new Map<Language, Promise<Rule[]>>();

/** All of them, or those for the languages of some files. */
export async function builtinRules(paths?: string[]): Promise<Rule[]> {
  const grammars = paths && new Set(paths.map(ruleGrammarOf));
  const all = (await readdir(BUILTIN)).filter((name): name is Language => name in GRAMMARS_OF);
  const rules = all
    .filter((language) => !grammars || GRAMMARS_OF[language].some((each) => grammars.has(each)))
    .sort()
    .map((language) => {
      const own = builtin.get(language) ?? readBuiltinRules(language);
      builtin.set(language, own);
      return own;
    });
  return (await Promise.all(rules)).flat();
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
export async function loadRules(base: Snapshot, reviewed?: string[]): Promise<Rule[]> {
  const paths = [...(await base.files()).keys()].filter((path) => REPOSITORY_RULE.test(path));
  const own = (await Promise.all(paths.map((path) => readRepositoryFile(base, path)))).flat();
  const isReplaced = ({ id, grammars }: Rule): boolean =>
    own.some((rule) => rule.id === id && rule.grammars.some((each) => grammars.includes(each)));
  return [...(await builtinRules(reviewed)).filter((rule) => !isReplaced(rule)), ...own];
}
