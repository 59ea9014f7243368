import { builtinRules, loadRules } from '@/server/code/rules/load-rules';
import type { Rule } from '@/server/code/rules/rule';
import { openSnapshot } from '@/server/git/files/snapshot';
import { defaultBranch, resolveCommit } from '@/server/git/refs';
import { idsOfAllRules } from '@/server/reviewers/builtin/find-by-rules';
import type { App } from '@/server/services/app';
import { getRepository } from '@/server/store/repositories';

async function rulesOnTrunk(repo: string): Promise<Rule[]> {
  const base = await resolveCommit(repo, (await defaultBranch(repo)) ?? 'HEAD');
  return loadRules(openSnapshot(repo, base));
}

export async function builtinRuleIds(): Promise<string[]> {
  return idsOfAllRules(await builtinRules());
}

/** What `disabled_rules` may name in a scope. A rule file that is broken adds nothing. */
export async function listRuleIds(app: App, repositoryId: string | null): Promise<string[]> {
  if (!repositoryId) return builtinRuleIds();
  const { path } = await getRepository(app.db, repositoryId);
  return rulesOnTrunk(path).then(idsOfAllRules, builtinRuleIds);
}
