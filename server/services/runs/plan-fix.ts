import type { Config } from '@/server/domain/settings/config';
import { chooseFixer } from '@/server/fixers/propose/choose-fixer';
import { REWRITES, rewritesMayMend } from '@/server/fixers/propose/rewrite-fixer';
import type { App } from '@/server/services/app';
import {
  resolveFixConfig,
  type UntrustedSettings,
} from '@/server/services/settings/resolve-config';
import { whoWouldWork, type Availability } from '@/server/services/settings/who-would-work';
import { toFixTask } from '@/server/services/steps/load-fix-job';
import { OPEN_TASK_STATUSES, tasksOfRun } from '@/server/store/findings/tasks';
import { countAttempts } from '@/server/store/runs/attempts';
import { getRun } from '@/server/store/runs/runs';
import { sandboxProblem } from '@/server/workspace/sandbox/availability';

export interface FixPlan {
  config: Config;
  /** The fixers in the order that the attempts would use them. */
  fixers: Availability;
  rewritesOnly: boolean;
  /** Tasks that this fixer cannot do, such as TASK-101. */
  beyondFixer: string[];
  untrusted: UntrustedSettings | null;
  /** Why this machine lacks the sandbox that the settings ask for. */
  sandboxProblem: string | null;
}

/** What approving the run, or granting it more attempts, would set going right now. */
export async function planFix(app: App, runId: string): Promise<FixPlan> {
  const run = await getRun(app.db, runId);
  const { config, untrusted } = await resolveFixConfig(app, run);
  const made = await countAttempts(app.db, runId);
  const reviewed = { base: run.baseCommit, head: run.commit };
  const fixers = whoWouldWork(app, config, (models) => {
    const attempts = Array.from({ length: config.max_fix_iterations }, (_, i) => made + 1 + i);
    const chosen = attempts.map((attempt) =>
      chooseFixer({ config, models }, { attempt, reviewed }),
    );
    return [...new Set(chosen.map(({ name }) => name))];
  });
  const rewritesOnly = fixers.names.includes(REWRITES);
  const open = (await tasksOfRun(app.db, runId)).filter(({ status }) =>
    OPEN_TASK_STATUSES.includes(status),
  );
  const all = open.map(toFixTask);
  const beyond = rewritesOnly ? all.filter((task) => !rewritesMayMend(task, all)) : [];
  return {
    config,
    fixers,
    rewritesOnly,
    beyondFixer: beyond.map(({ id }) => id),
    untrusted,
    sandboxProblem: config.sandbox.enabled ? await sandboxProblem(app.env) : null,
  };
}
