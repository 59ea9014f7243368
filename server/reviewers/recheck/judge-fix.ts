import * as z from 'zod';
import type { Model } from '@/server/agents/model';
import type { FindingDraft } from '@/server/domain/findings/finding';
import type { TaskVerdict } from '@/server/domain/runs/proof';
import { maskSecrets } from '@/server/formats/secrets';
import { askOnce } from '@/server/reviewers/ask-models/ask-once';
import type { Ledger } from '@/server/reviewers/ask-models/panel';
import { CALL_CHARACTERS, diffParts } from '@/server/reviewers/change/diff-parts';
import type { OpenChange } from '@/server/reviewers/change/open-change';
import { widenDiff } from '@/server/reviewers/change/widen-diffs';
import { masked } from '@/server/reviewers/findings/candidate';
import {
  diffSection,
  findingSection,
  instructions,
  joinSections,
  tagged,
} from '@/server/reviewers/prompts/prompt-text';
import type { Session } from '@/server/reviewers/review-session';

const PATCH_CHARACTERS = 2 * CALL_CHARACTERS;

const judgementSchema = z.object({
  reason: z.string().describe('What the patched code now does with the trigger.'),
  verdict: z
    .enum(['resolved', 'not_resolved', 'cannot_tell'])
    .describe('`resolved` only if the patch removes the fault.'),
});

/** The finding's own file first. Files that do not fit are named, for the model to open. */
async function patchSections(change: OpenChange, ownFile: string | null): Promise<string> {
  const own = change.files.find(({ path }) => path === ownFile);
  const others = change.files.filter((file) => file !== own);
  const parts = [...(own ? [await widenDiff(change, own)] : []), ...others].flatMap(diffParts);
  let characters = 0;
  const shown = parts.filter((part) => (characters += part.characters) <= PATCH_CHARACTERS);
  const rest = [
    ...parts.slice(shown.length).map((part) => part.file.path),
    ...change.skipped.keys(),
  ];
  return joinSections([
    ...(await Promise.all(shown.map((part) => diffSection(change, part)))),
    tagged('patched_files_not_shown_in_full', [...new Set(rest)].join('\n')),
  ]);
}

function judgeOf({ origin }: FindingDraft, models: Model[]): Model | undefined {
  return models.find(({ id }) => origin.kind === 'model' && id === origin.model) ?? models[0];
}

/** Asks the model that raised a finding whether the patch in `session.change` mends it. */
export async function judgeFix(
  session: Session,
  task: { id: string; finding: FindingDraft },
  ledger: Ledger,
): Promise<TaskVerdict> {
  const model = judgeOf(task.finding, session.panel.models);
  if (!model) {
    const reason = 'Only a model can judge this finding, and no API key is set.';
    return { taskId: task.id, verdict: 'cannot_tell', reason, judgedBy: 'nobody' };
  }
  const { terms } = await session.briefing();
  const prompt = joinSections([
    await patchSections(session.change, task.finding.file),
    findingSection(await masked(task.finding)),
    'Does the patch mend this finding?',
  ]);
  const judgement = await askOnce(session, {
    model,
    ledger,
    question: {
      system: instructions('fix-judge', 'reading-diffs'),
      context: terms,
      prompt: async () => prompt,
      doing: `judging the fix of ${task.id}`,
      answer: judgementSchema,
    },
    inputs: [terms, prompt, session.change.changed.map((file) => file.newBlob)],
    keep: async (answer) => ({ ...answer, reason: await maskSecrets(answer.reason) }),
    kept: judgementSchema,
  });
  return { taskId: task.id, ...judgement, judgedBy: model.id };
}
