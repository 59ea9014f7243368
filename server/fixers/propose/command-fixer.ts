import { runCommandAgent, type CommandSetting } from '@/server/agents/command';
import type { WorkContext } from '@/server/agents/work-context';
import { describeExit, runCommands } from '@/server/workspace/commands';
import { stampEdits, type Stamps, type Worktree } from '@/server/workspace/measure-worktree';
import type { Assignment, Fixer } from './fixer';
import { inWorktree } from './in-worktree';

/** Runs `setup`, so that the fixer can run tests. What it leaves is not the fixer's work. */
async function prepare(
  context: WorkContext,
  worktree: Worktree,
  assignment: Assignment,
): Promise<Stamps | undefined> {
  if (context.config.setup.length === 0) return undefined;
  const results = await runCommands(context, worktree.folder, 'setup');
  const failed = results.find((result) => !result.passed);
  if (failed) assignment.say(`Before the fix, ${describeExit(failed)}.`);
  return stampEdits(worktree);
}

export function commandFixer(setting: CommandSetting): Fixer {
  return {
    name: 'command',
    fix: (context, assignment) =>
      inWorktree(context, assignment.base, async (worktree) => {
        const byProducts = await prepare(context, worktree, assignment);
        const input = `${JSON.stringify(assignment.message)}\n`;
        const job = { folder: worktree.folder, input, say: assignment.say };
        return { ...(await runCommandAgent(context, setting, job)), byProducts };
      }),
  };
}
