import * as z from 'zod';
import { comparePriority, countByPriority, type Priority } from '@/server/domain/findings/priority';
import type { DocumentFinding, ReviewDocument } from '@/server/domain/reviews/review-document';
import { compareText, jsonFile } from '@/server/formats/stable-json';
import { tasksOf, type BranchState } from './branch-state';

const mergedSchema = z.array(z.object({ finding: z.string(), reason: z.string() })).catch([]);

export function writeSummary(state: BranchState): string {
  const { branch, commit, generated, reviews } = state;
  const findings = reviews.flatMap((review) => review.findings);
  const counts = countByPriority(findings);
  const merges = reviews.flatMap(mergesIn);
  const tasks = tasksOf(state);
  return jsonFile({
    branch,
    commit,
    generated,
    reviews: reviews.map(reviewEntry),
    aggregated: {
      total_findings: findings.length + merges.length,
      unique_findings: findings.length,
      merged_count: merges.length,
      p0_count: counts.P0,
      p1_count: counts.P1,
      p2_count: counts.P2,
      p3_count: counts.P3,
    },
    task_generation: {
      eligible_findings: tasks.length,
      tasks_created: tasks.length,
      tasks: tasks.map(({ id, review, finding }) => ({
        task_id: id,
        source_review: review.id,
        source_finding: finding.id,
        priority: finding.priority,
        confidence: finding.confidence,
        title: finding.title,
      })),
    },
    files_affected: filesAffected(findings),
    deduplication_log: merges,
  });
}

function reviewEntry({ id, review_type, findings }: ReviewDocument): object {
  const counts = countByPriority(findings);
  return {
    id,
    type: review_type,
    findings_count: findings.length,
    p0_count: counts.P0,
    p1_count: counts.P1,
    p2_count: counts.P2,
  };
}

function mergesIn(review: ReviewDocument): object[] {
  return review.findings.flatMap(({ id, extra }) =>
    mergedSchema.parse(extra.merged_from).map(({ finding, reason }) => ({
      merged_into: `${review.id}/${id}`,
      merged_from: finding,
      reason,
    })),
  );
}

interface AffectedFile {
  path: string;
  finding_count: number;
  highest_priority: Priority;
}

function filesAffected(findings: DocumentFinding[]): AffectedFile[] {
  const files = new Map<string, AffectedFile>();
  const gravestFirst = findings.toSorted((a, b) => comparePriority(a.priority, b.priority));
  for (const { file: path, priority } of gravestFirst) {
    if (path === null) continue;
    const entry = files.get(path) ?? { path, finding_count: 0, highest_priority: priority };
    files.set(path, { ...entry, finding_count: entry.finding_count + 1 });
  }
  return [...files.values()].sort(
    (a, b) =>
      comparePriority(a.highest_priority, b.highest_priority) || compareText(a.path, b.path),
  );
}
