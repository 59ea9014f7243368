import * as z from 'zod';
import type { Model } from '@/server/agents/model';
import { editTools } from '@/server/agents/tools/edit-tools';
import { snapshotTools } from '@/server/agents/tools/read-tools';
import { Draft } from '@/server/git/patches/draft';
import { NoAnswerError, TooLargeError } from '@/server/models/model-errors';
import { checksTool } from './checks-tool';
import { fixInstructions, fixPrompt } from './fix-prompt';
import type { Fixer } from './fixer';

export function modelFixer(model: Model): Fixer {
  return {
    name: model.id,
    async fix(context, { base, message, say }) {
      const draft = new Draft(context.repo, base);
      const checks = context.config.checks.length > 0 ? [checksTool(context, base, draft)] : [];
      try {
        const note = await model.converse({
          system: await fixInstructions(),
          prompt: fixPrompt(message),
          tools: [...snapshotTools(draft.snapshot), ...editTools(draft), ...checks],
          answer: z.string(),
          signal: context.signal,
          onActivity: say,
        });
        return { patch: await draft.patch(), note, error: null };
      } catch (error) {
        if (!(error instanceof NoAnswerError || error instanceof TooLargeError)) throw error;
        return { patch: await draft.patch(), note: '', error: error.message };
      }
    },
  };
}
