import type { WorkContext } from '@/server/agents/work-context';
import { isTestPath } from '@/server/code/tests/test-paths';
import type { HandedFix, HandedTask } from '@/server/domain/agent-work/work-brief';
import { taskTextFor } from '@/server/domain/findings/task';
import { isOpen, type Allowance } from '@/server/domain/runs/objections';
import { GATE_LABELS, objectionsOf, type Proof } from '@/server/domain/runs/proof';
import { bounded, listed } from '@/server/domain/words';
import type { AttemptResult, FixJob } from '@/server/fixers/fix-job';
import { verifyFix } from '@/server/fixers/verify/verify-fix';
import { openSnapshot } from '@/server/git/files/snapshot';
import { differences, draftCommit, patchBetween, takeFiles } from '@/server/git/patches/patches';
import { resolveCommit } from '@/server/git/refs';
import { inTime } from '@/server/workspace/in-time';
import { quotedOutput, type Fault } from './proof-finding';

export interface Claim {
  fix: HandedFix;
  /** Those of its tasks whose findings the review no longer sees. */
  tasks: HandedTask[];
  since: string;
  head: string;
  request: string | null;
  /** Whether something else holds the work already. What would repeat it is then left out. */
  isBlocked: boolean;
  mayRunChecks: boolean;
  stopAt: number | null;
}

export interface JudgedFix {
  proof: Proof;
  faults: Fault[];
  notices: string[];
}

const LONGEST_TITLE = 200;
const LONGEST_EXCERPT = 1500;

const ALLOWANCES: Allowance[] = [
  { how: 'guidance', by: 'the user' },
  // The agent is never sent after a failure that is older than its work. The user is told of it.
  { how: 'beforehand', by: 'the agent gate', kind: 'failing_check' },
];

/** Taking its own change back is no fix to be judged, unless that removes a test which failed. */
async function takenBack(repo: string, { fix, since, head }: Claim): Promise<Set<string>> {
  const [ofFix, ofWork, original] = await Promise.all([
    differences(repo, fix.start, head),
    differences(repo, since, head),
    openSnapshot(repo, since).files(),
  ]);
  const changed = new Set(ofWork.map(({ path }) => path));
  const hadFailed = (path: string): boolean =>
    fix.tasks.some(({ finding: { file, origin } }) => file === path && origin.kind === 'proof');
  const back = ofFix.map(({ path }) => path).filter((path) => !changed.has(path));
  return new Set(
    back.filter((path) => original.has(path) || !isTestPath(path) || !hadFailed(path)),
  );
}

function withSettings(context: WorkContext, { fix }: Claim, runsChecks: boolean): WorkContext {
  const { config } = context;
  const scope_check = { ...config.scope_check, enabled: config.scope_check.enabled && fix.isAlone };
  const unchecked = runsChecks ? {} : { checks: [], require_proof: false };
  return { ...context, config: { ...config, scope_check, ...unchecked } };
}

function faultsOf({ groups }: AttemptResult, claim: Claim, paths: string[]): Fault[] {
  const isNews = (reason: string): boolean =>
    !claim.isBlocked ||
    [GATE_LABELS.scope, GATE_LABELS.no_cheating].some((label) => reason.startsWith(label)) ||
    claim.tasks.some(({ id }) => reason.startsWith(`${GATE_LABELS.re_review}: ${id}`));
  const faults = groups.flatMap(({ reasons, proof, taskIds }) =>
    reasons.filter(isNews).map((reason): Fault => {
      const objection = objectionsOf(proof).find(
        (one) => isOpen(one) && reason.endsWith(one.summary),
      );
      const task = claim.tasks.find(({ id }) => reason.includes(id));
      const excerpt = quotedOutput(bounded(objection?.lines ?? '', LONGEST_EXCERPT));
      return {
        origin: { rule: 'rejected-fix', since: claim.fix.start },
        key: reason,
        file:
          objection?.file ??
          task?.finding.file ??
          paths.find((path) => reason.includes(path)) ??
          null,
        title: bounded(reason.slice(reason.indexOf(': ') + 2).replace(/\s+/g, ' '), LONGEST_TITLE),
        description: `The fix of ${listed(taskIds)} was rejected. ${reason}${excerpt}`,
        suggestion: objection
          ? 'Undo this and fix the cause. If it is right as it is, say why: only a person can allow it.'
          : 'Fix the cause, in a way that this gate accepts.',
      };
    }),
  );
  return [...new Map(faults.map((fault) => [fault.key, fault])).values()];
}

/** The proof was given no checks, and would otherwise say that none is configured. */
function withChecksLeftOut(proof: Proof, { mayRunChecks, isBlocked }: Claim): Proof {
  const why = isBlocked ? 'Left until nothing else blocks.' : "The hook's deadline left no time.";
  const summary = mayRunChecks ? why : 'The checks did not run on this work.';
  const gates = proof.gates.map((gate) =>
    ['checks', 'red_green', 'mutation'].includes(gate.name) ? { ...gate, summary } : gate,
  );
  return { ...proof, gates };
}

/** Puts what the agent did about its tasks through our own fixer's proof. Null if that is nothing. */
export async function judgeClaimedFix(
  context: WorkContext,
  claim: Claim,
): Promise<JudgedFix | null> {
  const { repo } = context;
  const { fix, head } = claim;
  if (claim.tasks.length === 0 || !(await resolveCommit(repo, fix.start))) return null;
  const back = await takenBack(repo, claim);
  const start = await draftCommit(
    repo,
    await takeFiles(repo, fix.start, head, (p) => back.has(p)),
    fix.start,
  );
  const patch = await patchBetween(repo, start, head);
  if (patch.length === 0) return null;

  const tasks = claim.tasks.map(({ id, finding }) => ({ id, ...taskTextFor(finding), finding }));
  const job: FixJob = {
    reviewed: { base: claim.since, head: back.size > 0 ? start : fix.start },
    start,
    attempt: 1,
    tasks: tasks.filter(({ finding }) => !back.has(finding.file ?? '')),
    unapproved: [],
    intent: claim.request,
    oldFailures: [],
    dismissed: fix.isAlone ? fix.dismissed : [],
    kept: { patch: new Uint8Array(), tasks: [] },
    earlier: [],
    guidance: claim.request,
    allowances: ALLOWANCES,
  };
  if (job.tasks.length === 0) return null;
  const proposal = {
    taskIds: job.tasks.map(({ id }) => id),
    fixer: 'agent',
    patch,
    note: '',
    error: null,
  };
  const verify = (own: WorkContext, runsChecks: boolean): Promise<AttemptResult> =>
    verifyFix(withSettings(own, claim, runsChecks), job, [proposal]);

  const runsChecks = claim.mayRunChecks && !claim.isBlocked;
  const whole = runsChecks
    ? await inTime(context, claim.stopAt, (timed) => verify(timed, true))
    : null;
  const result = whole ?? (await verify(context, false));
  const paths = (await differences(repo, start, head)).map(({ path }) => path);
  const late = "The hook's deadline left no time to prove the agent's fix with tests.";
  return {
    proof: whole ? result.proof : withChecksLeftOut(result.proof, claim),
    faults: faultsOf(result, claim, paths),
    notices: runsChecks && !whole ? [late] : [],
  };
}
