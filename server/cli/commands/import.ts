import { collectReviewFiles, type CollectedFiles } from '@/server/cli/collect-review-files';
import { EXIT } from '@/server/cli/exit-status';
import { repositoryIdOf } from '@/server/cli/name-repository';
import { print, printJson, tell } from '@/server/cli/output';
import type { JsonOption } from '@/server/cli/print-run';
import { withSession } from '@/server/cli/session';
import { STATE_LABELS } from '@/server/domain/runs/state-machine';
import { count } from '@/server/domain/words';
import type { ImportReport } from '@/server/services/import/import-reviews';

async function send(repo: string, files: CollectedFiles['files']): Promise<ImportReport> {
  if (files.length === 0) return { reviews: [], errors: [], warnings: [] };
  return withSession(async (session) => {
    const repositoryId = await repositoryIdOf(session, repo);
    return (await session.api.reviews.import.mutate({ repositoryId, files })) as ImportReport;
  });
}

function describe(review: ImportReport['reviews'][number]): string {
  const findings = count(review.findings.length, 'finding');
  const tasks = count(review.generated_tasks.length, 'task');
  const run = `run ${review.run_id} (${STATE_LABELS[review.run_state].toLowerCase()})`;
  return `${review.outcome.padEnd(9)}  ${review.id}  ${review.branch}  ${findings}, ${tasks}  ${run}`;
}

export async function importReviews(
  paths: string[],
  options: JsonOption & { repo: string },
): Promise<number> {
  const collected = await collectReviewFiles(paths);
  const report = await send(options.repo, collected.files);
  const errors = [...collected.errors, ...report.errors];
  for (const { message } of report.warnings) tell(`Warning: ${message}`);
  for (const { message } of errors) tell(message);
  if (options.json) printJson({ ...report, errors });
  else for (const review of report.reviews) print(describe(review));
  return errors.length > 0 ? EXIT.badInput : EXIT.complete;
}
