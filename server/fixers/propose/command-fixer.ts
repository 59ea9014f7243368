import { runCommandAgent, type CommandSetting } from '@/server/agents/command';
import { describeExit } from '@/server/workspace/commands';
import { stampEdits } from '@/server/workspace/measure-worktree';
import { withWorkspace } from '@/server/workspace/workspace';
import type { Fixer } from './fixer';
import { workDoneIn } from './work-done';

/** It gets a worktree that is set up, so that it can run tests. What setup leaves is not its work. */
export function commandFixer(setting: CommandSetting): Fixer {
  return {
    name: 'command',
    fix: (context, { base: commit, message, say }) =>
      withWorkspace(context, { commit, isShared: true }, async ({ root, setup }) => {
        const { repo, scratch } = context;
        const worktree = { repo, scratch, commit, folder: root.path };
        const failed = setup.find((result) => !result.passed);
        if (failed) say(`Before the fix, ${describeExit(failed)}.`);
        const byProducts = setup.length > 0 ? await stampEdits(worktree) : undefined;
        const job = { folder: root.path, input: `${JSON.stringify(message)}\n`, say };
        return workDoneIn(worktree, await runCommandAgent(context, setting, job), byProducts);
      }),
  };
}
