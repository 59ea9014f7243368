import { rewriteFinding } from '@/server/code/rules/rewrite';
import type { FixTask } from '@/server/fixers/fix-job';
import { openSnapshot } from '@/server/git/files/snapshot';
import { Draft } from '@/server/git/patches/draft';
import type { Fixer } from './fixer';

export const REWRITES = 'rule rewrites';

export function hasRewrite({ finding: { origin } }: FixTask): boolean {
  return origin.kind === 'rule' && origin.hasRewrite;
}

function noRewrite(tasks: FixTask[]): string {
  return (
    `No rule can rewrite ${tasks.map(({ id }) => id).join(', ')}, and no model is available ` +
    'because no API key is set. Set ANTHROPIC_API_KEY, set fix_agent to claude-code or to a ' +
    'command, or make the change by hand.'
  );
}

/** `rulesFrom` is the commit that the repository's own rules are read from. */
export function rewriteFixer(rulesFrom: string | null): Fixer {
  return {
    name: REWRITES,
    async fix(context, { base, tasks, say }) {
      const rules = openSnapshot(context.repo, rulesFrom);
      const draft = new Draft(context.repo, base);
      const rewritten: string[] = [];
      for (const { id, finding } of tasks.filter(hasRewrite)) {
        const rewrite = async (text: string): Promise<string> =>
          (await rewriteFinding(context, { base: rules, finding, text })) ?? text;
        if (finding.file === null || !(await draft.edit(finding.file, rewrite))) continue;
        say(`Rewrote ${finding.file} for ${id}`);
        rewritten.push(id);
      }
      const patch = await draft.patch();
      if (rewritten.length === 0) return { patch, note: '', error: noRewrite(tasks) };
      return {
        patch,
        note: `Applied the rule's rewrite for ${rewritten.join(', ')}.`,
        error: null,
      };
    },
  };
}
