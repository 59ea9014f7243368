import { resolveCommits } from './refs';
import { tryGit, git } from './run-git';

export type RunCommits = Record<'commit' | 'baseCommit' | 'fixStart', string | null>;

const NAMES = { commit: 'head', baseCommit: 'base', fixStart: 'fix-start' } as const;
const PARTS = Object.keys(NAMES) as (keyof RunCommits)[];

function refOf(runId: string, part: keyof RunCommits): string {
  return `refs/fixpoint/runs/${runId}/${NAMES[part]}`;
}

/**
 * Keeps the commits of the runs in `keep` from git's garbage collection, and lets go of those of
 * the runs in `release`. A repository that cannot be written to is left as it is.
 */
export async function updateRunRefs(
  repo: string,
  { keep, release }: { keep: (RunCommits & { id: string })[]; release: string[] },
): Promise<void> {
  const wanted = keep.flatMap((run) =>
    PARTS.flatMap((part) => {
      const commit = run[part];
      const isKeptAlready = part === 'fixStart' && commit === run.commit;
      return commit && !isKeptAlready ? [{ ref: refOf(run.id, part), commit }] : [];
    }),
  );
  // One missing commit would fail the whole update, and an imported run may name any.
  const present = await resolveCommits(
    repo,
    wanted.map(({ commit }) => commit),
  );
  const commands = [
    ...wanted.flatMap(({ ref, commit }) =>
      present.has(commit) ? `update ${ref} ${present.get(commit)}` : [],
    ),
    ...release.flatMap((id) => PARTS.map((part) => `delete ${refOf(id, part)}`)),
  ];
  if (commands.length > 0)
    await tryGit(repo, ['update-ref', '--stdin'], { input: `${commands.join('\n')}\n` });
}

/** The ids of the runs that have refs, whichever data folder they are from. */
export async function runsWithRefs(repo: string): Promise<string[]> {
  const ids = await git(repo, [
    'for-each-ref',
    '--format=%(refname:lstrip=3)',
    'refs/fixpoint/runs',
  ]);
  return [...new Set(ids.match(/^\w+(?=\/)/gm))];
}
