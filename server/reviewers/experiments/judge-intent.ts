import * as z from 'zod';
import { blockingPriority } from '@/server/domain/findings/eligibility';
import type { FindingDraft } from '@/server/domain/findings/finding';
import { maskSecrets } from '@/server/formats/secrets';
import { askOnce } from '@/server/reviewers/ask-models/ask-once';
import type { Ledger } from '@/server/reviewers/ask-models/panel';
import { codeSections } from '@/server/reviewers/prompts/code-sections';
import { findingSection, instructions, joinSections } from '@/server/reviewers/prompts/prompt-text';
import type { Session } from '@/server/reviewers/review-session';

const judgementSchema = z.object({
  reason: z
    .string()
    .describe('What changed, and what the intent says of it, in one or two sentences.'),
  verdict: z.enum(['asked', 'not_asked', 'unclear']),
});

/** A change of behaviour blocks where a model finds that nobody asked for it. */
export async function judgeIntent(
  session: Session,
  ledger: Ledger,
  finding: FindingDraft,
): Promise<FindingDraft> {
  const [model] = session.panel.models;
  if (!model) return finding;
  const { terms, overview } = await session.briefing();
  const prompt = joinSections([
    await codeSections(session.change, finding),
    findingSection(finding),
    'Does the intent ask for this change of behaviour?',
  ]);
  const { verdict, reason } = await askOnce(session, {
    model,
    ledger,
    question: {
      system: instructions('intent-judge', 'reading-diffs'),
      context: joinSections([terms, overview]),
      prompt: async () => prompt,
      doing: `judging “${finding.title}”`,
      answer: judgementSchema,
    },
    inputs: [
      terms,
      overview,
      finding.demonstration?.tests,
      finding.demonstration?.patch,
      session.change.changed.map(({ newBlob }) => newBlob),
    ],
    keep: async (answer) => ({ ...answer, reason: await maskSecrets(answer.reason) }),
    kept: judgementSchema,
  });
  if (verdict === 'unclear') return finding;
  const view = `${model.id} finds that the intent ${verdict === 'asked' ? 'asks' : 'does not ask'} for it. ${reason}`;
  return {
    ...finding,
    description: `${finding.description}\n\n${view}`,
    ...(verdict === 'not_asked' && { priority: blockingPriority(session.context.config) }),
  };
}
