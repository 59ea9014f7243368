import { FixpointError } from '@/server/domain/errors';
import { baseFinder } from '@/server/git/ranges/default-base';
import { resolveCommits } from '@/server/git/refs';
import type { Run, RunFields } from '@/server/store/runs/runs';

export type CommitPlace = Pick<Run, 'commit' | 'fixStart' | 'baseCommit' | 'onBranch'>;

/** Without `base`, or where git lacks it, the base is worked out as for a new review. */
export type Named = Pick<Run, 'branch' | 'commit'> & { base?: string | null };

/** Where an imported review's commit is in the repository, or null if it is not there. */
export type CommitLocator = (named: Named) => Promise<CommitPlace | null>;

const HASH = /^[\da-f]{4,64}$/;
const NO_BRANCH_NAME = /[\s~^:?*[\\]|\.\.|@\{/;

/** A run's commit is passed to git, so it is never a file's free text. */
export function absentCommit(named: string): CommitPlace {
  const commit = HASH.test(named) ? named : '0000000';
  return { commit, fixStart: commit, baseCommit: null, onBranch: false };
}

function refsOf({ branch, commit, base }: Named): string[] {
  if (!HASH.test(commit)) return [];
  return [commit, base ?? [], NO_BRANCH_NAME.test(branch) ? [] : `refs/heads/${branch}`].flat();
}

/** Asks git about `all` of an import's commits at once, when the first is wanted. */
export function commitLocator(checkout: string, all: Named[]): CommitLocator {
  let resolving: Promise<Map<string, string>> | undefined;
  let finder: ReturnType<typeof baseFinder> | undefined;
  return async (named) => {
    if (!HASH.test(named.commit)) return null;
    const commits = await (resolving ??= resolveCommits(checkout, all.flatMap(refsOf)));
    const commit = commits.get(named.commit);
    // A branch or tag whose name looks like a hash is not the commit that was reviewed.
    if (!commit?.startsWith(named.commit)) return null;
    const stated = named.base && commits.get(named.base);
    const baseCommit =
      stated === undefined
        ? await (
            await (finder ??= baseFinder(checkout))
          )({ branch: null, head: commit })
        : stated;
    const onBranch = commits.has(`refs/heads/${named.branch}`);
    return { commit, fixStart: commit, baseCommit, onBranch };
  };
}

export function missingCommitNotice({ commit }: { commit: string }): string {
  return `Commit ${commit} is not in this repository, so this imported review can be read but not fixed. Fetch that commit, or review the branch again.`;
}

/**
 * A fix needs an imported run's commit. Throws if it is missing, and returns what the run has to
 * learn if it was fetched after the import.
 */
export async function locateImportedRun(run: Run): Promise<RunFields | null> {
  const notice = missingCommitNotice(run);
  if (!run.warnings.includes(notice)) return null;
  const place = await commitLocator(run.checkout, [run])(run);
  if (!place) throw new FixpointError('conflict', notice);
  return { ...place, warnings: run.warnings.filter((warning) => warning !== notice) };
}
