import { UNFINISHED_STATES } from '@/server/domain/runs/state-machine';
import { commonBase } from '@/server/git/ranges/work-start';
import type { App } from '@/server/services/app';
import { IMPORT_TRIGGER } from '@/server/store/import/imported-reviews';
import type { Run } from '@/server/store/runs/runs';
import { topicIdOf, unfollowedRuns } from '@/server/store/topics/topics';

/**
 * A new run supersedes the topic's unfinished ones. So it covers their changes too: it then sees
 * the fixes of their findings, and work that they left unreviewed does not look settled.
 */
export async function widenBase(
  app: App,
  place: Pick<Run, 'repositoryId' | 'checkout'> & { topicKey: string },
  bases: (string | null)[],
): Promise<string | null> {
  const unfinished = (
    await unfollowedRuns(app.db, topicIdOf(place.repositoryId, place.topicKey))
  ).filter(
    // An imported review does not say what it was compared with.
    ({ state, trigger }) => UNFINISHED_STATES.includes(state) && trigger !== IMPORT_TRIGGER,
  );
  return commonBase(place.checkout, [...bases, ...unfinished.map((run) => run.baseCommit)]);
}
