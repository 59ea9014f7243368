import { askYesOrNo } from '@/server/cli/input/ask-yes-or-no';
import {
  estimateLines,
  evaluationLines,
  plannedCaseLines,
} from '@/server/cli/report/evaluation-lines';
import { EXIT } from '@/server/cli/exit-status';
import { interruption } from '@/server/cli/interruption';
import { repositoryIdOf } from '@/server/cli/input/name-repository';
import { withSession } from '@/server/cli/session/open-session';
import { print, printJson, tell } from '@/server/cli/output';
import { readConfigFile } from '@/server/cli/input/read-user-file';
import type { Session } from '@/server/cli/session/session';
import { FixpointError } from '@/server/domain/errors';
import { isReviewed, type Estimate } from '@/server/domain/evaluation/evaluation';
import { estimateJson, evaluationJson } from '@/server/domain/evaluation/json-report';
import type { JobProgress, JobRef } from '@/server/services/evaluations/evaluate';
import type { Ran } from '@/server/services/evaluations/job';

interface EvaluateOptions {
  cases: number;
  config?: string;
  estimate?: boolean;
  yes?: boolean;
  fresh?: boolean;
  stop?: boolean;
  json?: boolean;
}

/** Ctrl-C stops the job on a server too: nobody expects spending to go on after it. */
async function follow(
  { api }: Session,
  job: JobRef,
  interrupted: AbortSignal,
): Promise<NonNullable<JobProgress['end']>> {
  for (let after = 0; ;) {
    if (interrupted.aborted) await api.evaluations.stop.mutate(job);
    const { lines, end } = await api.evaluations.poll.query({ ...job, after });
    for (const line of lines) tell(line);
    after += lines.length;
    if (end) return end;
  }
}

function printEstimate(estimate: Estimate, { json }: EvaluateOptions): number {
  if (json) printJson(estimateJson(estimate));
  else print([...plannedCaseLines(estimate), '', ...estimateLines(estimate)].join('\n'));
  return EXIT.complete;
}

async function agrees(estimate: Estimate, { yes }: EvaluateOptions): Promise<boolean> {
  tell(estimateLines(estimate).join('\n'));
  const spends = estimate.models.some(({ reviews }) => reviews > 0);
  return !spends || yes === true || !process.stdin.isTTY || askYesOrNo('Go on?');
}

function printResults(
  { evaluation, stoppedBecause }: Ran,
  { json, fresh }: EvaluateOptions,
): number {
  if (json) printJson(evaluationJson(evaluation, stoppedBecause));
  else print(evaluationLines(evaluation).join('\n'));
  if (evaluation.reviews.every(isReviewed)) return EXIT.complete;
  tell(
    `\nThe evaluation is unfinished. ${stoppedBecause ?? 'Some reviews failed.'}\n` +
      `Run the command again${fresh ? ' without --fresh' : ''} to go on. Nothing is paid for twice.`,
  );
  return EXIT.unfinished;
}

export async function evaluate(path: string, options: EvaluateOptions): Promise<number> {
  const config = options.config ? await readConfigFile(options.config) : undefined;
  return withSession(async (session) => {
    const { evaluations } = session.api;
    const repositoryId = await repositoryIdOf(session, path);
    if (options.stop) {
      const wasRunning = await evaluations.stop.mutate({ repositoryId });
      print(wasRunning ? 'Stopped. Finished reviews are kept.' : 'No server is evaluating it.');
      return EXIT.complete;
    }
    const interrupted = interruption();
    const { cases, fresh, estimate: estimateOnly } = options;
    let job = await evaluations.prepare.mutate({
      repositoryId,
      cases,
      config,
      fresh,
      estimateOnly,
    });
    for (;;) {
      const end = await follow(session, job, interrupted).catch((cause: unknown) => {
        // A terminal's Ctrl-C also ends git, whose failure then says nothing of use.
        if (!interrupted.aborted) throw cause;
        throw new FixpointError('unavailable', 'Interrupted. Run the command again to go on.', {
          cause,
        });
      });
      if (end.kind === 'ran') return printResults(end, options);
      if (estimateOnly) return printEstimate(end.estimate, options);
      if (!(await agrees(end.estimate, options)) || interrupted.aborted) {
        tell('Nothing was spent.');
        return EXIT.unfinished;
      }
      job = await evaluations.start.mutate(job);
    }
  });
}
