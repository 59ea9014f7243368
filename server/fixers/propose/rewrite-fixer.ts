import { rewriteFinding } from '@/server/code/rules/rewrite';
import { isUnplacedFailure, type FixTask } from '@/server/fixers/fix-job';
import { openSnapshot } from '@/server/git/files/snapshot';
import { Draft } from '@/server/git/patches/draft';
import { applyPatch } from '@/server/git/patches/patches';
import type { Fixer } from './fixer';

export const REWRITES = 'rule rewrites';

function hasRewrite({ finding: { origin, demonstration } }: FixTask): boolean {
  return origin.kind === 'rule' ? origin.hasRewrite : demonstration?.undo !== undefined;
}

/** A rewrite for another task may mend a failing check too, as when a linter sees the same fault. */
export function rewritesMayMend(task: FixTask, all: FixTask[]): boolean {
  return hasRewrite(task) || (isUnplacedFailure(task) && all.some(hasRewrite));
}

function noRewrite(tasks: FixTask[]): string {
  return (
    `No rule can rewrite ${tasks.map(({ id }) => id).join(', ')}, and no model is available ` +
    'because no API key is set. Set ANTHROPIC_API_KEY, name an agent CLI such as claude-code in ' +
    'models.fix, set fix_agent to a command, or make the change by hand.'
  );
}

/** `rulesFrom` is the commit that the repository's own rules are read from. */
export function rewriteFixer(rulesFrom: string | null): Fixer {
  return {
    name: REWRITES,
    async fix(context, { base, tasks, say }) {
      const rules = openSnapshot(context.repo, rulesFrom);
      const draft = new Draft(context.repo, base);
      const [rewritten, undone]: [string[], string[]] = [[], []];
      for (const { id, finding } of tasks.filter(hasRewrite)) {
        const undo = finding.demonstration?.undo;
        if (undo !== undefined) {
          const { tree } = await applyPatch(context.repo, draft.tree, Buffer.from(undo));
          if (tree === null) continue;
          draft.moveTo(tree);
          say(`Took back the lines of ${finding.file} that broke the tests of ${id}`);
          undone.push(id);
          continue;
        }
        const rewrite = async (text: string): Promise<string> =>
          (await rewriteFinding(context, { base: rules, finding, text })) ?? text;
        if (finding.file === null || !(await draft.edit(finding.file, rewrite))) continue;
        say(`Rewrote ${finding.file} for ${id}`);
        rewritten.push(id);
      }
      const patch = await draft.patch();
      const notes = [
        ...(rewritten.length > 0
          ? [`Applied the rule's rewrite for ${rewritten.join(', ')}.`]
          : []),
        ...(undone.length > 0
          ? [`Took back the lines that broke the tests of ${undone.join(', ')}.`]
          : []),
      ];
      return { patch, note: notes.join(' '), error: notes.length === 0 ? noRewrite(tasks) : null };
    },
  };
}
