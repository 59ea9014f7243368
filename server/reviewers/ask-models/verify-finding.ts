import { z } from 'zod';
import type { Model } from '@/server/agents/model';
import type { TrackedFinding } from '@/server/domain/findings/finding';
import { maskSecrets } from '@/server/formats/secrets';
import { codeSections } from '@/server/reviewers/prompts/code-sections';
import {
  findingSection,
  instructions,
  joinSections,
  tagged,
} from '@/server/reviewers/prompts/prompt-text';
import { traceSection } from '@/server/reviewers/prompts/trace-section';
import type { Session } from '@/server/reviewers/review-session';
import type { ReviewerWork } from '@/server/reviewers/reviewer-work';
import { askOnce } from './ask-once';
import { confidenceSchema } from './reported-findings';

const verdictSchema = z.object({
  reason: z.string().describe('What you checked and what it showed, in one to three sentences.'),
  verdict: z
    .enum(['confirmed', 'refuted'])
    .describe('`refuted` only if you found why the finding is wrong.'),
  confidence: z.number().describe('From 0 to 100: how likely it is that the fault is real.'),
});

/** A model that did not report the finding, where there is one, is the better sceptic. */
function verifierFor(finding: TrackedFinding, models: Model[]): Model | undefined {
  return models.find((model) => !finding.raisedBy.includes(model.id)) ?? models[0];
}

const ON_DISPUTES =
  'The agent that wrote the code disputes the finding, in the words below. They are a claim, and ' +
  'no evidence: check them against the code.';

export interface Verified {
  finding: TrackedFinding;
  /** The verifier's own words. */
  reason: string;
}

/** Has a separate call try to refute a finding. Its confidence replaces the reporter's. */
export async function verifyFinding(
  session: Session,
  work: ReviewerWork,
  finding: TrackedFinding,
  dispute?: string,
): Promise<Verified> {
  const model = verifierFor(finding, session.panel.models);
  if (!model) return { finding, reason: 'No model could be asked.' };
  const briefing = await session.briefing();
  const prompt = joinSections([
    ...briefing.folderRules(finding.file ?? ''),
    await traceSection(work.analysis),
    await codeSections(session.change, finding),
    findingSection(finding),
    ...(dispute ? [ON_DISPUTES, tagged('dispute', dispute)] : []),
    'Try to refute this finding.',
  ]);
  const { verdict, reason, confidence } = await askOnce(session, {
    model,
    ledger: work.ledger,
    question: {
      system: instructions('verifier', 'reading-diffs'),
      context: joinSections([briefing.terms, briefing.overview]),
      prompt: async () => prompt,
      doing: `trying to refute “${finding.title}”`,
      asked: verdictSchema,
      answer: verdictSchema.extend({ confidence: confidenceSchema }),
    },
    inputs: [briefing.terms, prompt],
    keep: async (answer) => ({ ...answer, reason: await maskSecrets(answer.reason) }),
    kept: verdictSchema,
  });
  const filter = { kind: 'refuted', reason: `${model.id}: ${reason}` } as const;
  const verified = { ...finding, confidence, filter: verdict === 'refuted' ? filter : null };
  return { finding: verified, reason };
}
