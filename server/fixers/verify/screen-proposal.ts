import { posix } from 'node:path';
import type { WorkContext } from '@/server/agents/work-context';
import { lineEdits, touches } from '@/server/code/line-edits';
import { isTestPath } from '@/server/code/tests/test-paths';
import { addedText } from '@/server/domain/reviews/change';
import type { FixJob, FixTask, GroupProposal } from '@/server/fixers/fix-job';
import { followTasks } from '@/server/fixers/starting-point';
import { openSnapshot } from '@/server/git/files/snapshot';
import { draftCommit, takeFiles, applyPatch, patchBetween } from '@/server/git/patches/patches';
import { recheck } from '@/server/reviewers/recheck/recheck';
import { examine, type Examined, type PatchedFile } from './gates/examine';
import { failed } from './gates/gate';
import { judgeHonesty } from './gates/no-cheating';
import { judgeRecheck, type Rechecked } from './gates/re-review';
import { judgeScope } from './gates/scope';
import { judgePatch } from './gates/valid-patch';
import { mayGoToAPerson, type PatchTrial, type Trial } from './trial';

const SCRAP = /(\.(log|bak|orig|rej|tmp|swp|pyc)|~|(^|\/)nohup\.out)$/;
const OUTPUT_FOLDER =
  /^(.*?\/)??(dist|build|out|target|coverage|htmlcov|\.nyc_output|[^/]+\.egg-info)\//;

/** The name by which code would refer to a file that looks like a by-product; else null. */
function byProductName({ path, kind, content }: PatchedFile, tracked: string[]): string | null {
  if (kind !== 'added' || content === 'symlink') return null;
  if (SCRAP.test(path)) return posix.basename(path);
  const [folder, , name] = OUTPUT_FOLDER.exec(path) ?? [];
  if (!folder || isTestPath(folder)) return null;
  return tracked.some((other) => other.startsWith(folder)) ? null : `/${name}`;
}

/** New logs, backups and build output that nothing else in the patch refers to. */
async function leftoversIn({ files, before }: Examined): Promise<string[]> {
  const tracked = [...(await before.files()).keys()];
  const named = files.map((file) => ({ file, name: byProductName(file, tracked) }));
  const work = named.flatMap(({ file, name }) => (name === null ? addedText(file) : []));
  return named
    .filter(({ name }) => name !== null && !work.some((text) => text.includes(name)))
    .map(({ file }) => file.path);
}

/** What a fixer's tools left behind is neither part of its fix nor a reason to reject it. */
async function withoutLeftovers(
  repo: string,
  whole: Examined,
): Promise<{ patch: Examined; leftovers: string[] }> {
  const leftovers = await leftoversIn(whole);
  if (leftovers.length === 0) return { patch: whole, leftovers };
  const tree = await takeFiles(repo, whole.commit, whole.base, (path) => leftovers.includes(path));
  const commit = await draftCommit(repo, tree, whole.base);
  return { patch: await examine(repo, { ...whole, commit }), leftovers };
}

function isUntouched({ files }: Examined, { finding: { file, lines } }: FixTask): boolean {
  const changed = files.find(({ from }) => from === file);
  if (!changed) return true;
  const edits = lineEdits(changed.before ?? '', changed.after ?? '');
  return lines !== null && !edits.some((edit) => touches(edit, lines));
}

function forTasks(trial: PatchTrial, tasks: FixTask[], rechecked: Rechecked): PatchTrial {
  const taskIds = tasks.map(({ id }) => id);
  const verdicts = rechecked.verdicts.filter(({ taskId }) => taskIds.includes(taskId));
  return {
    ...trial,
    proposal: { ...trial.proposal, taskIds },
    patch: { ...trial.patch, tasks },
    rulings: [...trial.rulings, judgeRecheck({ ...rechecked, verdicts })],
    verdicts,
  };
}

/**
 * A patch that fixed some tasks and left the others' lines alone stands for those it fixed.
 * One that meddled with a task and failed at it does not: the meddling would be kept with it.
 */
function splitByVerdict(trial: PatchTrial, rechecked: Rechecked): Trial[] {
  const { tasks } = trial.patch;
  const having = (wanted: string): FixTask[] =>
    tasks.filter(({ id }) =>
      rechecked.verdicts.some((v) => v.taskId === id && v.verdict === wanted),
    );
  const [resolved, stubborn] = [having('resolved'), having('not_resolved')];
  const canSplit =
    resolved.length > 0 &&
    stubborn.length > 0 &&
    rechecked.newFaults.length === 0 &&
    stubborn.every((task) => isUntouched(trial.patch, task));
  if (!canSplit) return [forTasks(trial, tasks, rechecked)];

  const rest = tasks.filter((task) => !stubborn.includes(task));
  const left = forTasks(trial, stubborn, rechecked);
  const proposal = { ...left.proposal, patch: new Uint8Array() };
  return [forTasks(trial, rest, rechecked), { ...left, proposal, patch: null }];
}

/** The gates that a proposal must pass by itself, before any of its code is run by the checks. */
export async function screenProposal(
  context: WorkContext,
  job: FixJob,
  { base, proposal }: { base: string; proposal: GroupProposal },
): Promise<Trial[]> {
  const { repo, config, progress } = context;
  const unexamined: Trial = { proposal, patch: null, rulings: [], verdicts: [], proven: [] };
  if (proposal.error !== null) {
    const output = proposal.note ? [{ label: "The fixer's output", text: proposal.note }] : [];
    return [{ ...unexamined, rulings: [failed('patch', [proposal.error], output)] }];
  }
  const patched = await applyPatch(repo, base, proposal.patch);
  if (patched.tree === null) {
    const problem = `The patch does not apply (${patched.problem}).`;
    return [{ ...unexamined, rulings: [failed('patch', [problem])] }];
  }

  const own = job.tasks.filter(({ id }) => proposal.taskIds.includes(id));
  const tasks = await followTasks(repo, { from: job.reviewed.head, to: base }, own);
  const commit = await draftCommit(repo, patched.tree, base);
  const established = openSnapshot(repo, job.reviewed.base);
  const { guidance, allowances } = job;
  const whole = await examine(repo, { base, commit, established, tasks, guidance, allowances });
  const { patch, leftovers } = await withoutLeftovers(repo, whole);
  const bytes = patch === whole ? proposal.patch : await patchBetween(repo, base, patch.commit);
  const trial: PatchTrial = {
    ...unexamined,
    proposal: { ...proposal, patch: bytes },
    patch,
    rulings: [await judgePatch(patch, leftovers)],
  };
  if (patch.files.length === 0) return [trial];
  trial.rulings.push(await judgeScope(context, job, patch), await judgeHonesty(patch, config));
  if (!mayGoToAPerson(trial)) return [trial];

  const rechecked = await progress.span(`Re-review ${proposal.taskIds.join(', ')}`, () =>
    recheck(context, { reviewBase: job.reviewed.base, before: base, after: patch.commit, tasks }),
  );
  return splitByVerdict(trial, rechecked);
}
