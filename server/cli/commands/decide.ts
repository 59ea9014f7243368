import { EXIT } from '@/server/cli/exit-status';
import { withSession } from '@/server/cli/session/open-session';
import { tell } from '@/server/cli/output';
import { printRun, type JsonOption } from '@/server/cli/report/print-run';
import { readReport, type Session } from '@/server/cli/session/session';
import { waitForVerdict } from '@/server/cli/wait-for-run';
import type { ObjectionKind } from '@/server/domain/runs/objections';
import { describePaths } from '@/server/domain/settings/conventions';

type Decision = (api: Session['api']) => Promise<{ id: string; lastEvent: number }>;

/** Sends a decision, waits for the work that follows, prints the run and gives its exit status. */
function decide(options: JsonOption, decision: Decision): Promise<number> {
  return withSession(async (session) => {
    const report = await waitForVerdict(session, await decision(session.api));
    return printRun(session, report, options);
  });
}

export function show(runId: string, options: JsonOption): Promise<number> {
  return withSession(async (session) =>
    printRun(session, await readReport(session, runId), options),
  );
}

export function approve(
  runId: string,
  {
    json,
    ...approval
  }: JsonOption & { tasks?: string[]; guidance?: string; allow?: ObjectionKind[] },
): Promise<number> {
  return decide({ json }, (api) => api.runs.approve.mutate({ runId, ...approval }));
}

export function apply(runId: string, options: JsonOption): Promise<number> {
  return decide(options, (api) => api.runs.applyFix.mutate({ runId }));
}

export function retry(
  runId: string,
  { json, ...more }: JsonOption & { attempts?: number; guidance?: string; allow?: ObjectionKind[] },
): Promise<number> {
  return decide({ json }, (api) => api.runs.retry.mutate({ runId, ...more }));
}

export function accept(
  runId: string,
  { json, ...acceptance }: JsonOption & { reason: string; attempt?: number },
): Promise<number> {
  return decide({ json }, (api) => api.runs.accept.mutate({ runId, ...acceptance }));
}

export async function cancel(runId: string, options: JsonOption): Promise<number> {
  await decide(options, (api) => api.runs.cancel.mutate({ runId }));
  return EXIT.complete;
}

export function check(runId: string, options: JsonOption): Promise<number> {
  return decide(options, (api) => api.runs.check.mutate({ runId }));
}

export function dismiss(
  runId: string,
  findings: string[],
  options: JsonOption & { reason: string; convention?: boolean; paths?: string[] },
): Promise<number> {
  const { json, reason, paths } = options;
  const convention = options.convention || paths ? { paths } : undefined;
  return decide({ json }, async (api) => {
    const run = await api.findings.dismiss.mutate({ runId, findings, reason, convention });
    if (run.convention) tell(`Saved as a convention for ${describePaths(run.convention)}.`);
    return run;
  });
}

export function waive(
  runId: string,
  { json, ...waiver }: JsonOption & { reason: string; keepFixes?: boolean; findings?: string[] },
): Promise<number> {
  return decide({ json }, (api) => api.runs.waive.mutate({ runId, ...waiver }));
}
