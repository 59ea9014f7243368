import type { Change, ShownDiff } from '@/components/change/change';
import { sortFindings, type SortedFindings } from '@/components/change/sort-findings';
import type { Finding } from '@/components/findings/finding';
import type { Branch } from './use-branch';

export interface BranchLayout {
  change: Change;
  sorted: SortedFindings;
}

/** Places every reviewer's findings in the diff of the branch's latest run. */
export function layOutBranch({ topic, latest }: Branch, diff: ShownDiff): BranchLayout {
  const { run, reviews, files } = latest;
  const commits = new Map(topic.runs.map(({ id, commit }) => [id, commit]));
  const fitsDiff = ({ runId, carried }: Finding): boolean =>
    (carried?.commit ?? commits.get(runId)) === run.commit;
  // A fault that an applied fix resolved is still in the diff, which should say what became of it.
  const findings = topic.findings.filter(
    (finding) => finding.status !== 'resolved' || finding.runId === run.id,
  );
  const tasks = topic.findings.flatMap(({ task }) => task ?? []);
  const tested = reviews.find(({ type }) => type === 'test')?.details;
  const threshold = run.settings.severity_threshold;
  return {
    change: { runId: run.id, topic, tasks, files, tested },
    sorted: sortFindings(findings, { tasks, threshold, diff, fitsDiff }),
  };
}
