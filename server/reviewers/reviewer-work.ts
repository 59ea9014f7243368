import type { WorkContext } from '@/server/agents/work-context';
import { messageOf } from '@/server/domain/errors';
import type { ReviewType } from '@/server/domain/reviews/review-type';
import type { DispatchAgent } from '@/server/domain/runs/protocol';
import { redactKeys } from '@/server/platform/environment';
import type { Analysis } from './analysis';
import type { Ledger } from './ask-models/panel';
import type { Candidate } from './findings/candidate';

/** One reviewer's results, added to as each of its calls ends so that a failure loses none. */
export interface ReviewerWork {
  type: ReviewType;
  dispatch: DispatchAgent;
  /** The models that were asked. */
  models: string[];
  analysis: Analysis;
  candidates: Candidate[];
  /** Files that it did not cover in full, with the reason. */
  missed: Map<string, string>;
  /** Files that a model had to read, because no stored result held for them. */
  fresh: Set<string>;
  ledger: Ledger;
  warnings: string[];
  /** The first thing that went wrong. */
  failure: string | null;
}

/** Records why a reviewer failed and which files that cost. A cancelled run is no such failure. */
export function recordFailure(
  { signal, env }: WorkContext,
  work: ReviewerWork,
  error: unknown,
  paths: string[] = [],
): void {
  signal.throwIfAborted();
  const reason = redactKeys(messageOf(error), env);
  work.failure ??= reason;
  for (const path of paths) work.missed.set(path, `The ${work.type} reviewer failed: ${reason}`);
}
