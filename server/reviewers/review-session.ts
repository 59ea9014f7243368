import type { WorkContext } from '@/server/agents/work-context';
import type { Dispute } from '@/server/domain/agent-work/disputes';
import type { KnownFinding } from '@/server/domain/findings/finding';
import type { ReviewType } from '@/server/domain/reviews/review-type';
import { openPanel, type Panel } from './ask-models/panel';
import { openReuse, type Reuse } from './ask-models/reuse';
import type { OpenChange } from './change/open-change';
import { relatedFiles } from './change/related-files';
import { widenDiffs } from './change/widen-diffs';
import type { Experiments } from './experiments/experiments';
import { followHistory, type FollowedFinding } from './findings/follow-history';
import { writeBriefing, type Briefing } from './prompts/briefing';

/** What the agents that look at one change share. */
export interface Session {
  context: WorkContext;
  change: OpenChange;
  history: FollowedFinding[];
  disputes: Dispute[];
  panel: Panel;
  reuse: Reuse;
  /** Set where the review runs the code. */
  experiments?: Experiments;
  modelsAlone?: boolean;
  /** Those that take part, and so may leave a file to one another. */
  reviewers?: ReviewType[];
  /** These are worked out on first use, since a review without models needs none. */
  briefing: () => Promise<Briefing>;
  related: () => ReturnType<typeof relatedFiles>;
  widened: () => Promise<OpenChange>;
}

function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () => (made ??= make());
}

export async function openSession(
  context: WorkContext,
  change: OpenChange,
  {
    intent,
    history,
    disputes = [],
  }: { intent: string | null; history: KnownFinding[]; disputes?: Dispute[] },
): Promise<Session> {
  return {
    context,
    change,
    history: await followHistory(context.repo, change, history),
    disputes,
    panel: openPanel(context, change.head),
    reuse: openReuse(context.cache, change.head),
    briefing: once(() => writeBriefing(context, change, intent)),
    related: once(() => relatedFiles(change)),
    widened: once(() => widenDiffs(change)),
  };
}
