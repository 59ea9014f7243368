import type { WorkContext } from '@/server/agents/work-context';
import { isForAPerson } from '@/server/domain/runs/objections';
import { questionsOf, type AttemptOutcome } from '@/server/domain/runs/proof';
import type { AttemptResult, FixJob, GroupProposal, GroupResult } from '@/server/fixers/fix-job';
import { maskStrings } from '@/server/fixers/safe-text';
import { sideBySide } from '@/server/fixers/side-by-side';
import { startingPoint } from '@/server/fixers/starting-point';
import { patchBetween } from '@/server/git/patches/patches';
import { CheckRunner } from '@/server/workspace/check-runner';
import { alsoFixed } from './also-fixed';
import { combineGroups, partsOf } from './combine-groups';
import { judgeChecks } from './gates/checks';
import { mergeProofs, ranCommands } from './merge-proofs';
import { proveFix } from './prove-fix';
import { screenProposal } from './screen-proposal';
import { checkTogether, settleChecks } from './settle-checks';
import { whyStalled } from './stalled';
import { hasPatch, isStanding, resultOf, type PatchTrial, type Trial } from './trial';

/** Whenever a group falls, those that remain are checked again without it. */
async function checkAndProve(runner: CheckRunner, trials: PatchTrial[]): Promise<PatchTrial[]> {
  await settleChecks(runner, trials);
  const green = trials.filter(isStanding);
  for (const trial of green) await proveFix(runner, trial, green);
  const standing = green.filter(isStanding);
  return standing.length === green.length ? standing : checkAndProve(runner, standing);
}

/** A patch that got as far as the re-review is checked too, so that a retry or a person hears everything. */
async function checkUnresolved(runner: CheckRunner, trials: Trial[]): Promise<void> {
  if (runner.context.config.checks.length === 0) return;
  const unresolved = trials.filter((trial) => trial.verdicts.length > 0 && !isStanding(trial));
  for (const trial of unresolved.filter(hasPatch)) {
    const checked = await checkTogether(runner, [trial]);
    if (checked) trial.rulings.push(judgeChecks(checked));
  }
}

/** A task that no proposal covers must not pass for fixed. */
function withOrphans(job: FixJob, proposals: GroupProposal[]): GroupProposal[] {
  const covered = new Set(proposals.flatMap(({ taskIds }) => taskIds));
  const taskIds = job.tasks.map(({ id }) => id).filter((id) => !covered.has(id));
  if (taskIds.length === 0) return proposals;
  const error = 'No fixer worked on this.';
  return [...proposals, { taskIds, fixer: 'none', patch: new Uint8Array(), note: '', error }];
}

async function maskedResult({ env, config }: WorkContext, trial: Trial): Promise<GroupResult> {
  const { patch, ...result } = resultOf(trial);
  if (ranCommands(result.proof)) result.proof.sandboxed = config.sandbox.enabled;
  return { ...(await maskStrings(env, result)), patch };
}

function asksAPerson(group: GroupResult): boolean {
  const questions = questionsOf([group]);
  return questions.length > 0 && questions.every(isForAPerson);
}

function outcomeOf(groups: GroupResult[]): AttemptOutcome {
  if (groups.every(({ outcome }) => outcome === 'accepted')) return 'accepted';
  return groups.every(({ outcome }) => outcome === 'error') ? 'error' : 'rejected';
}

function reasonsOf(groups: GroupResult[]): string[] {
  return groups.flatMap(({ taskIds, reasons }) =>
    reasons.map((reason) => {
      const isClear = groups.length === 1 || taskIds.some((id) => reason.includes(id));
      return isClear ? reason : `${taskIds.join(', ')}: ${reason}`;
    }),
  );
}

/** The `verifying` step. It works from the patches alone, and takes no fixer's word for anything. */
export async function verifyFix(
  context: WorkContext,
  job: FixJob,
  proposals: GroupProposal[],
): Promise<AttemptResult> {
  const base = await startingPoint(context.repo, job);
  const runner = new CheckRunner(context, { base, start: job.start });
  const screened = await sideBySide(context, withOrphans(job, proposals), (own, proposal) =>
    screenProposal(own, job, { base, proposal }),
  );
  const trials = screened.flat();
  await checkUnresolved(runner, trials);
  await combineGroups(context, runner, job, trials.filter(isStanding));
  const accepted = await checkAndProve(runner, trials.filter(isStanding));

  const merged = await runner.merge(partsOf(accepted));
  if (merged.tree === null) throw new Error(`Fixes that merged no longer do: ${merged.problem}`);
  const groups = await Promise.all(trials.map((trial) => maskedResult(context, trial)));
  const outcome = outcomeOf(groups);
  const everyGroup = [...job.earlier.flat(), ...groups];
  const keptProof = mergeProofs(everyGroup.filter((group) => group.outcome === 'accepted'));
  const besides = accepted.length > 0 ? await alsoFixed(context, job, merged.tree) : [];
  if (besides.length > 0) keptProof.alsoFixed = await maskStrings(context.env, besides);
  // A patch that a person sent back through the gates is not one that the fixer repeated.
  const isResent = job.allowances.some(({ how }) => how === 'accepted');
  return {
    outcome,
    reasons: reasonsOf(groups),
    proof: outcome === 'accepted' ? keptProof : mergeProofs(groups),
    groups,
    kept: {
      patch: await patchBetween(context.repo, job.start, merged.tree),
      taskIds: [...job.kept.tasks, ...accepted.flatMap(({ patch }) => patch.tasks)].map(
        ({ id }) => id,
      ),
      proof: keptProof,
    },
    stalled: isResent ? null : whyStalled(groups, job.earlier),
    hasQuestion: groups.some(asksAPerson),
  };
}
