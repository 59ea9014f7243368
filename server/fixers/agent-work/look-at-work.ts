import type { WorkContext } from '@/server/agents/work-context';
import { isTestPath } from '@/server/code/tests/test-paths';
import type { WorkBrief } from '@/server/domain/agent-work/work-brief';
import { messageOf } from '@/server/domain/errors';
import type { Examined } from '@/server/fixers/verify/gates/examine';
import { notRun } from '@/server/fixers/verify/gates/gate';
import { commitTree } from '@/server/git/patches/commit-tree';
import { resolveCommit } from '@/server/git/refs';
import { emptyTree } from '@/server/git/run-git';
import type { CheckRun } from '@/server/workspace/checks';
import { inTime } from '@/server/workspace/in-time';
import { judgeRuns } from './judge-runs';
import { judgeTestEdits, type Trials } from './judge-test-edits';
import type { Observation } from './proof-finding';
import { examineWork, readSyntax, readTestEdits, type TestEdits } from './read-work';
import { rewrittenTests, runOldTests, runWork } from './run-work';

export interface Work {
  brief: WorkBrief;
  /** The range of the run. */
  base: string | null;
  head: string;
  /** When the checks must end. */
  stopAt: number | null;
}

export interface Look extends Observation {
  since: string;
  /** The checks on the work. Null where they gave no answer. */
  after: CheckRun | null;
  /** Why they gave none, where they should have. */
  shortfall: string | null;
}

const TOO_SLOW =
  "The checks did not finish within the hook's deadline, so the work may have broken tests. " +
  'If that keeps happening, give slow checks `paths`, or turn `check_agent_work` off.';
const OLD_TESTS_UNTRIED =
  "The work rewrote tests, and the hook's deadline left no time to try them as they were.";

function whyNoChecks({ config }: WorkContext, { byHook }: WorkBrief): string | null {
  if (config.checks.length === 0) return 'No checks are configured, or none is trusted.';
  if (!config.check_agent_work) return '`check_agent_work` is off.';
  return byHook ? null : "Only hooks run the checks on an agent's work.";
}

async function startOf(repo: string, { brief, base }: Work): Promise<string> {
  const start = (brief.since && (await resolveCommit(repo, brief.since))) ?? base;
  if (start) return start;
  const tree = await emptyTree(repo);
  return commitTree(repo, { tree, parent: null, message: 'Nothing', date: new Date(0) });
}

type Tried = { trials: Trials; notices: string[] } | { trials: null; shortfall: string };

async function tryWork(
  context: WorkContext,
  work: Examined,
  { edits, stopAt }: { edits: TestEdits; stopAt: number | null },
): Promise<Tried> {
  const runs = await inTime(context, stopAt, (timed) => runWork(timed, work));
  if (!runs) return { trials: null, shortfall: TOO_SLOW };
  const rewritten = rewrittenTests(work, edits);
  const changesCode = work.files.some(({ path }) => !rewritten.has(path) && !isTestPath(path));
  if (rewritten.size === 0) return { trials: { ...runs, old: null }, notices: [] };
  if (!changesCode) return { trials: { ...runs, old: runs.before }, notices: [] };
  const old = await inTime(context, stopAt, (timed) =>
    runOldTests(timed, work, { rewritten, before: runs.before }),
  );
  return { trials: { ...runs, old }, notices: old ? [] : [OLD_TESTS_UNTRIED] };
}

/** The gates that all of an agent's work faces, whatever it was for. */
export async function lookAtWork(context: WorkContext, order: Work): Promise<Look> {
  const { brief, head, stopAt } = order;
  const since = await startOf(context.repo, order);
  const work = await examineWork(context.repo, { since, head, request: brief.request });
  const [syntax, edits] = await Promise.all([
    readSyntax(work),
    readTestEdits(work, context.config),
  ]);

  const excuse = whyNoChecks(context, brief);
  const tried = excuse
    ? null
    : await tryWork(context, work, { edits, stopAt }).catch((error: unknown): Tried => {
        context.signal.throwIfAborted();
        return { trials: null, shortfall: `The checks could not run. ${messageOf(error)}` };
      });
  const trials = tried?.trials ?? null;
  const shortfall = tried?.trials === null ? tried.shortfall : null;
  const unchecked = notRun('checks', excuse ?? shortfall ?? '').gate;
  const parts = [
    syntax,
    judgeTestEdits(work, edits, trials),
    trials ? judgeRuns(work, trials) : { gates: [unchecked], faults: [], notices: [] },
  ];
  return {
    since,
    after: trials?.after ?? null,
    shortfall,
    gates: parts.flatMap(({ gates }) => gates),
    faults: parts.flatMap(({ faults }) => faults),
    notices: [...parts.flatMap(({ notices }) => notices), ...(tried?.trials ? tried.notices : [])],
  };
}
