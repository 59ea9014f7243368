import type { WorkContext } from '@/server/agents/work-context';
import { readPatch, type Patch } from '@/server/code/follow-lines';
import { loadRules } from '@/server/code/rules/load-rules';
import type { Rule } from '@/server/code/rules/rule';
import { originName, SECRET_RULE, type FindingOrigin } from '@/server/domain/findings/finding';
import type { TaskVerdict } from '@/server/domain/runs/proof';
import type { Snapshot } from '@/server/git/files/snapshot';
import { TEST_RULES } from '@/server/reviewers/builtin/test-findings';
import type { Judgement, RecheckTask } from './fault';
import { recheckLinter, rerunLinters, type LinterRuns } from './recheck-linter';
import { recheckProof } from './recheck-proof';
import { recheckRule } from './recheck-rule';
import { recheckSecret } from './recheck-secret';
import { recheckTest } from './recheck-test';

export interface RecheckRequest {
  /** The run's base, where the repository's own rules are read from. */
  base: Snapshot;
  /** The commits on either side of the fix. */
  before: string;
  after: string;
  tasks: RecheckTask[];
}

interface Means {
  patch: Patch;
  rules: Rule[];
  runs: LinterRuns;
}

async function judgeAlike(
  { patch, rules, runs }: Means,
  origin: FindingOrigin,
  tasks: RecheckTask[],
): Promise<Judgement[]> {
  const name = originName(origin);
  if (origin.kind === 'sarif' && runs.after.some((run) => run.analyzer === origin.analyzer)) {
    return recheckLinter(patch, name, runs, tasks);
  }
  if (origin.kind === 'rule') {
    const versions = rules.filter((rule) => rule.id === name);
    if (versions.length > 0) return recheckRule(patch, name, versions, tasks);
    if (name === SECRET_RULE) return Promise.all(tasks.map((task) => recheckSecret(patch, task)));
    if (name in TEST_RULES) return Promise.all(tasks.map((task) => recheckTest(patch, name, task)));
  }
  const reason = `No rule or analyzers command can look for this ${name} finding again.`;
  return tasks.map(() => ({ verdict: 'cannot_tell', reason }));
}

/** A verdict on each task, in order, from whatever raised it. Throws if an analyzer fails. */
export async function recheckComputed(
  context: WorkContext,
  request: RecheckRequest,
): Promise<TaskVerdict[]> {
  const means: Means = {
    patch: await readPatch(context.repo, request.before, request.after),
    rules: await loadRules(request.base),
    runs: await rerunLinters(context, request, request.tasks),
  };
  const verdicts = new Map<string, TaskVerdict>();
  for (const { id, finding } of request.tasks) {
    if (verdicts.has(id)) continue;
    const judgedBy = originName(finding.origin);
    const alike = request.tasks.filter(
      ({ finding: { origin } }) =>
        origin.kind === finding.origin.kind && originName(origin) === judgedBy,
    );
    const judgements =
      finding.origin.kind === 'proof'
        ? await recheckProof(context, request.after, alike)
        : await judgeAlike(means, finding.origin, alike);
    alike.forEach((task, index) => {
      const judgement = judgements[index];
      if (judgement) verdicts.set(task.id, { taskId: task.id, ...judgement, judgedBy });
    });
  }
  return request.tasks.flatMap((task) => verdicts.get(task.id) ?? []);
}
