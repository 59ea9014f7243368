import type { WorkContext } from '@/server/agents/work-context';
import type { KnownFinding, ProofOrigin } from '@/server/domain/findings/finding';
import { judgeHonesty } from '@/server/fixers/verify/gates/no-cheating';
import { differences } from '@/server/git/patches/patches';
import { resolveCommits } from '@/server/git/refs';
import type { CheckRun } from '@/server/workspace/checks';
import { judgeByChecks } from '@/server/workspace/tests/judge-by-checks';
import { examineWork, readSyntax } from './read-work';

export type Fate = { kind: 'stands' } | { kind: 'ended' } | { kind: 'unseen'; reason: string };

const UNCHECKED =
  'The checks gave this review no answer. If you have mended it, dismiss it, or turn run_tests on.';

function fateByChecks(origin: ProofOrigin, after: CheckRun | null): Fate {
  if (!after) return { kind: 'unseen', reason: UNCHECKED };
  const { verdict, reason } = judgeByChecks(origin, after);
  if (verdict === 'cannot_tell') return { kind: 'unseen', reason };
  return { kind: verdict === 'resolved' ? 'ended' : 'stands' };
}

/** What has become of a finding that a gate raised against some earlier piece of work. */
export async function followFault(
  { repo, config }: WorkContext,
  { known, origin }: { known: KnownFinding; origin: ProofOrigin },
  { head, after }: { head: string; after: CheckRun | null },
): Promise<Fate> {
  if (origin.check) return fateByChecks(origin, after);
  const { since } = origin;
  const present = await resolveCommits(repo, [since, known.commit]);
  if (!present.has(since) || !present.has(known.commit))
    return { kind: 'unseen', reason: 'The code that it was compared with is no longer in git.' };
  const changed = await differences(repo, known.commit, head);
  if (!changed.some(({ path }) => path === (known.file ?? path))) return { kind: 'stands' };

  const work = await examineWork(repo, { since, head, request: null });
  const stands =
    origin.rule === 'syntax-error'
      ? (await readSyntax(work)).faults.some(({ file }) => file === known.file)
      : (await judgeHonesty(work, config)).reasons.some((why) => known.description.includes(why));
  return { kind: stands ? 'stands' : 'ended' };
}
