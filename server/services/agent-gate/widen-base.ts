import { UNFINISHED_STATES } from '@/server/domain/runs/state-machine';
import { commonBase } from '@/server/git/ranges/work-start';
import type { App } from '@/server/services/app';
import { IMPORT_TRIGGER } from '@/server/store/import/imported-reviews';
import { currentRunsOfBranch } from '@/server/store/runs/branch-runs';
import type { Run } from '@/server/store/runs/runs';

/**
 * A new run supersedes the branch's unfinished ones. So it must cover their changes too, or a
 * small clean change would make their open findings, or their unreviewed work, look settled.
 */
export async function widenBase(
  app: App,
  place: Pick<Run, 'repositoryId' | 'branch' | 'checkout'>,
  bases: (string | null)[],
): Promise<string | null> {
  const unfinished = (await currentRunsOfBranch(app.db, place)).filter(
    // An imported review does not say what it was compared with.
    ({ state, trigger }) => UNFINISHED_STATES.includes(state) && trigger !== IMPORT_TRIGGER,
  );
  return commonBase(place.checkout, [...bases, ...unfinished.map((run) => run.baseCommit)]);
}
