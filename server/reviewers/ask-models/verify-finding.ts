import * as z from 'zod';
import type { Model, Tool } from '@/server/agents/model';
import { FixpointError } from '@/server/domain/errors';
import { isJudgement, type TrackedFinding } from '@/server/domain/findings/finding';
import { maskSecrets } from '@/server/formats/secrets';
import type { Experiments } from '@/server/reviewers/experiments/experiments';
import { writtenTestSchema, type WrittenTest } from '@/server/reviewers/experiments/reproduce';
import { codeSections } from '@/server/reviewers/prompts/code-sections';
import {
  findingLine,
  findingSection,
  instructions,
  joinSections,
  tagged,
  whatWasShown,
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

const withTestSchema = verdictSchema.extend({
  test: writtenTestSchema.nullable().describe('A test that shows the fault, or null.'),
});
const keptSchema = verdictSchema.extend({ test: writtenTestSchema.nullish() });

const MOST_TRIES = 3;

function tryTestTool(experiments: Experiments, finding: TrackedFinding): Tool<WrittenTest> {
  let tries = 0;
  return {
    name: 'try_test',
    description:
      'Runs a new test file on the branch and on its base, and says whether it shows the fault.',
    input: writtenTestSchema,
    hasOwnLimit: true,
    async run(test) {
      const result = (tries += 1) <= MOST_TRIES && (await experiments.reproduce(finding, test));
      if (!result)
        throw new FixpointError('unavailable', 'No more tests can be tried. Answer now.');
      return result.demonstration
        ? `It shows the fault.\n\n${result.demonstration.output}`
        : `It shows nothing. ${result.problem}`;
    },
  };
}

/** What running the code has shown in the finding's file. */
function shownNearby({ experiments }: Session, { file }: TrackedFinding): string {
  const near = experiments?.findings.filter((shown) => shown.file === file) ?? [];
  return tagged(
    'shown_by_tests',
    near.map((one) => `${findingLine(one)}\n${whatWasShown(one)}`).join('\n'),
  );
}

/** A test that showed it before counts until its code changes, also where none could run now. */
function earlierTest(
  { history }: Session,
  { identity }: TrackedFinding,
): TrackedFinding['demonstration'] {
  return history.find(
    (known) => known.identity === identity && known.isCurrent && known.codeRemains,
  )?.demonstration;
}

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
  const lab =
    session.experiments?.canReproduce && isJudgement(finding) ? session.experiments : null;
  const prompt = joinSections([
    ...briefing.folderRules(finding.file ?? ''),
    await traceSection(work.analysis),
    await codeSections(session.change, finding),
    shownNearby(session, finding),
    findingSection(finding),
    ...(dispute ? [ON_DISPUTES, tagged('dispute', dispute)] : []),
    'Try to refute this finding.',
  ]);
  const { verdict, reason, confidence, test } = await askOnce(session, {
    model,
    ledger: work.ledger,
    question: {
      system: instructions('verifier', ...(lab ? ['reproducing'] : []), 'reading-diffs'),
      context: joinSections([briefing.terms, briefing.overview]),
      prompt: async () => prompt,
      doing: `trying to refute “${finding.title}”`,
      tools: lab ? [tryTestTool(lab, finding)] : [],
      asked: lab ? withTestSchema : verdictSchema,
      answer: keptSchema.extend({ confidence: confidenceSchema }),
    },
    inputs: [briefing.terms, prompt],
    keep: async (answer) => ({
      ...answer,
      reason: await maskSecrets(answer.reason),
      test: answer.test && { ...answer.test, content: await maskSecrets(answer.test.content) },
    }),
    kept: keptSchema,
  });
  if (verdict === 'confirmed' && isJudgement(finding)) {
    const tried = test && (await lab?.reproduce(finding, test));
    const demonstration = tried ? tried.demonstration : earlierTest(session, finding);
    if (demonstration) return { finding: { ...finding, confidence: 100, demonstration }, reason };
  }
  const filter = { kind: 'refuted', reason: `${model.id}: ${reason}` } as const;
  const verified = { ...finding, confidence, filter: verdict === 'refuted' ? filter : null };
  return { finding: verified, reason };
}
