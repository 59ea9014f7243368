import { STATE_LABELS } from '@/server/domain/runs/state-machine';
import { writeSarif } from '@/server/formats/sarif/write-sarif';
import { packageManifest } from '@/server/platform/package-root';
import type { App } from '@/server/services/app';
import { loadRunContents, type LoadedRun } from '@/server/services/runs/run-contents';
import { taskKeysOf } from './review-documents';

function problemsOf({ run, reviews }: LoadedRun): string[] {
  const failures = run.reviewerStatuses
    .filter(({ status }) => status === 'failed')
    .map(({ type, reason }) => `The ${type} review did not finish. ${reason}`);
  if (reviews.length > 0 || run.state === 'complete') return failures;
  return [...failures, `Nothing was reviewed. ${run.problem ?? STATE_LABELS[run.state]}`];
}

/** A run's open findings, carried ones too. The others are left out, so that code scanning closes their alerts. */
export async function exportSarif(app: App, runId: string): Promise<string> {
  const loaded = await loadRunContents(app.db, runId);
  const taskOf = taskKeysOf(loaded);
  return writeSarif({
    version: packageManifest().version,
    findings: [...loaded.findings, ...loaded.carried]
      .filter(({ status }) => status === 'open')
      .map((finding) => ({ ...finding, task: taskOf.get(finding.id) ?? null })),
    fallbackFile: loaded.files[0]?.path ?? 'README.md',
    problems: problemsOf(loaded),
  });
}
