import type { RunReport } from '@/server/services/runs/json-report';
import { formatReport } from './format-report';
import { print, printJson, tell } from './output';
import type { Session } from './session';

export interface JsonOption {
  json?: boolean;
}

export async function printRun(
  session: Session,
  runId: string,
  { json }: JsonOption,
): Promise<RunReport['run']> {
  const report = (await session.api.runs.report.query({ runId })) as RunReport;
  if (json) {
    for (const warning of report.run.warnings) tell(`Warning: ${warning}`);
    if (report.run.problem) tell(report.run.problem);
    printJson(report);
  } else {
    print(formatReport(report, session.url));
  }
  return report.run;
}
