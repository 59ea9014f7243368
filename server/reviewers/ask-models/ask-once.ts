import type * as z from 'zod';
import type { Model } from '@/server/agents/model';
import type { Session } from '@/server/reviewers/review-session';
import type { Ledger, Question } from './panel';
import { reuseKey } from './reuse';

interface Asking<Answer, Kept> {
  model: Model;
  question: Question<Answer>;
  ledger: Ledger;
  /** What the answer depends on, beside the model, its instructions and what it looks up. */
  inputs: unknown[];
  /** Makes the answer fit to store. */
  keep: (answer: Answer) => Promise<Kept>;
  kept: z.ZodType<Kept>;
}

/** Asks a model, unless its answer to the same question is stored and still holds. */
export async function askOnce<Answer, Kept>(
  { panel, reuse }: Pick<Session, 'panel' | 'reuse'>,
  { model, question, ledger, inputs, keep, kept }: Asking<Answer, Kept>,
): Promise<Kept> {
  const key = reuseKey(model.id, question.system, ...inputs);
  const stored = (await reuse.recall([key], kept, ledger)).get(key);
  if (stored !== undefined) return stored;
  return panel.ask({ model, question, ledger }, async (answer, seen) => {
    const value = await keep(answer);
    await reuse.remember(new Map([[key, value]]), seen);
    return value;
  });
}
