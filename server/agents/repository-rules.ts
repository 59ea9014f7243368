import { bounded, count } from '@/server/domain/words';
import { maskSecrets } from '@/server/formats/secrets';
import type { Snapshot } from '@/server/git/files/snapshot';

export const RULE_FILES = ['CLAUDE.md', 'AGENTS.md', 'REVIEW.md'];
const RULE_CHARACTERS = 40_000;

export interface RepositoryRules {
  /** Masked and bounded, by path: the root's first, then each folder's from the outside in. */
  texts: Map<string, string>;
  warnings: string[];
}

/** Where the folders that hold a path may keep their rules, outermost first. */
export function rulePathsAbove(path: string): string[] {
  const folders = path.split('/').slice(0, -1);
  return folders.flatMap((_name, depth) =>
    RULE_FILES.map((name) => [...folders.slice(0, depth + 1), name].join('/')),
  );
}

export function cutWarning(what: string, characters: number): string {
  return `The models were given only the first ${count(characters, 'character')} of ${what}.`;
}

/** The rules that bear on these files. Give it the base, so that a branch cannot write its own. */
export async function readRules(base: Snapshot, paths: string[]): Promise<RepositoryRules> {
  const files = await base.files();
  const candidates = new Set([...RULE_FILES, ...paths.flatMap(rulePathsAbove)]);
  const present = [...candidates].filter((path) => files.has(path));
  const read = await Promise.all(
    present.map(async (path) => ({ path, raw: await base.read(path) })),
  );
  const rules: RepositoryRules = { texts: new Map(), warnings: [] };
  for (const { path, raw } of read) {
    if (raw === null)
      rules.warnings.push(`The models were not given ${path}. Save it as UTF-8 text.`);
    const text = await maskSecrets(raw?.trim() ?? '');
    if (text) rules.texts.set(path, bounded(text, RULE_CHARACTERS));
    if (text.length > RULE_CHARACTERS) rules.warnings.push(cutWarning(path, RULE_CHARACTERS));
  }
  return rules;
}
