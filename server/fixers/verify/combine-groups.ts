import type { WorkContext } from '@/server/agents/work-context';
import type { FixJob, FixTask } from '@/server/fixers/fix-job';
import { followTasks } from '@/server/fixers/starting-point';
import { draftCommit } from '@/server/git/patches/patches';
import { recheck } from '@/server/reviewers/recheck/recheck';
import type { CheckRunner } from '@/server/workspace/check-runner';
import { pathsOf } from './gates/examine';
import { failed, type Ruling } from './gates/gate';
import { judgeRecheck } from './gates/re-review';
import { judgeSize } from './gates/scope';
import { isStanding, labelOf, type PatchTrial } from './trial';

export function partsOf(trials: PatchTrial[]): string[] {
  return trials.map(({ patch }) => patch.commit);
}

/** Tasks judged without a patch that, once the newcomer is in, also changes their file. */
function tasksAtRisk(job: FixJob, admitted: PatchTrial[], newcomer: PatchTrial): FixTask[] {
  const changedBy = (trials: PatchTrial[], { finding }: FixTask): boolean =>
    trials.some(({ patch }) => finding.file !== null && pathsOf(patch).has(finding.file));
  const tasksOf = (trials: PatchTrial[]): FixTask[] =>
    job.tasks.filter(({ id }) => trials.some(({ proposal }) => proposal.taskIds.includes(id)));
  return [
    ...[...job.kept.tasks, ...tasksOf(admitted)].filter((task) => changedBy([newcomer], task)),
    ...tasksOf([newcomer]).filter((task) => changedBy(admitted, task)),
  ];
}

async function rulingsOn(
  context: WorkContext,
  runner: CheckRunner,
  job: FixJob,
  { admitted, newcomer }: { admitted: PatchTrial[]; newcomer: PatchTrial },
): Promise<Ruling[]> {
  const merged = await runner.merge(partsOf([...admitted, newcomer]));
  if (merged.tree === null) {
    const collision = `It collides with the fix for ${labelOf(admitted)} (${merged.problem}).`;
    return [failed('patch', [`${collision} Make it again on top of that fix.`])];
  }
  const after = await draftCommit(context.repo, merged.tree, job.start);
  const size = await judgeSize(context, { base: job.start, head: after });
  const atRisk = tasksAtRisk(job, admitted, newcomer);
  if (size.reasons.length > 0 || atRisk.length === 0) return [size];

  const { base: reviewBase, head } = job.reviewed;
  const tasks = await followTasks(context.repo, { from: head, to: job.start }, atRisk);
  const again = judgeRecheck(
    await recheck(context, { reviewBase, before: job.start, after, tasks }),
  );
  if (again.reasons.length === 0) return [size];
  const undoing = `Together with the other fixes: ${again.gate.summary}`;
  return [size, failed('re_review', [undoing], again.gate.evidence)];
}

/** Takes the groups in order, and turns away any that collides with, outgrows or undoes the rest. */
export async function combineGroups(
  context: WorkContext,
  runner: CheckRunner,
  job: FixJob,
  trials: PatchTrial[],
): Promise<void> {
  const admitted: PatchTrial[] = [];
  for (const newcomer of trials) {
    // These replace earlier rulings on the same gates, whose allowed objections stay on record.
    for (const ruling of await rulingsOn(context, runner, job, { admitted, newcomer })) {
      const earlier = newcomer.rulings.findLast(({ gate }) => gate.name === ruling.gate.name);
      newcomer.rulings.push({ ...ruling, objections: earlier?.objections ?? [] });
    }
    if (isStanding(newcomer)) admitted.push(newcomer);
  }
}
