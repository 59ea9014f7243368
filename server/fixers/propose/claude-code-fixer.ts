import { runClaudeCode } from '@/server/agents/claude-code';
import { requireProgram } from '@/server/agents/program';
import { fixInstructions, fixPrompt } from './fix-prompt';
import type { Fixer } from './fixer';
import { inWorktree } from './in-worktree';

const INSTALL = 'Install Claude Code, or set fix_agent to default.';

export function claudeCodeFixer(model: string | null): Fixer {
  return {
    name: 'claude-code',
    async fix(context, { base, message, say }) {
      await requireProgram(context, context.scratch, 'claude', INSTALL);
      const job = { model, instructions: await fixInstructions(), input: fixPrompt(message), say };
      return inWorktree(context, base, ({ folder }) => runClaudeCode(context, { ...job, folder }));
    },
  };
}
