import type { WorkContext } from '@/server/agents/work-context';
import { squash } from '@/server/code/find-quote';
import type { Patch } from '@/server/code/follow-lines';
import { originName } from '@/server/domain/findings/finding';
import type { Snapshot } from '@/server/git/files/snapshot';
import { placeResults } from '@/server/reviewers/linters/place-results.aside';
import { runLinters, type LinterReport } from '@/server/reviewers/linters/run-linters';
import { originOf } from '@/server/reviewers/linters/sarif-findings';
import type { Fault, Judgement, RecheckTask } from './fault';
import { followFaults } from './follow-faults';

export interface LinterRuns {
  before: LinterReport[];
  after: LinterReport[];
}

/** Runs, on both sides of the fix, the analyzers that raised any of the tasks. */
export async function rerunLinters(
  context: WorkContext,
  commits: { before: string; after: string },
  tasks: RecheckTask[],
): Promise<LinterRuns> {
  const analyzers = context.config.analyzers.filter(({ name }) =>
    tasks.some(({ finding: { origin } }) => origin.kind === 'sarif' && origin.analyzer === name),
  );
  return {
    before: await runLinters(context, commits.before, analyzers),
    after: await runLinters(context, commits.after, analyzers),
  };
}

/** `tasks` all come from the rule `name` of one analyzer. A suppressed result still counts. */
export async function recheckLinter(
  patch: Patch,
  name: string,
  runs: LinterRuns,
  tasks: RecheckTask[],
): Promise<Judgement[]> {
  async function faultsOf(reports: LinterReport[], snapshot: Snapshot): Promise<Fault[]> {
    const results = reports
      .flatMap((report) => report.results)
      .filter((result) => originName(originOf(result, null)) === name);
    return placeResults(results, await snapshot.files()).map(({ result, path }) => ({
      path,
      lines: result.lines ?? [1, 1],
      code: squash(result.message),
      disguised: result.suppressed,
    }));
  }
  return followFaults(patch, name, tasks, {
    before: await faultsOf(runs.before, patch.before),
    after: await faultsOf(runs.after, patch.after),
  });
}
