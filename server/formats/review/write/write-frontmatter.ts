import { countByPriority } from '@/server/domain/findings/priority';
import type { ReviewDocument } from '@/server/domain/reviews/review-document';
import { sortKeys } from '@/server/formats/stable-json';
import { inertJson } from './inert-json';

/** Every string is quoted, so that a commit such as 12e4567 stays one for any YAML reader. */
export function writeFrontmatter(review: ReviewDocument): string {
  const counts = countByPriority(review.findings);
  const tasks = review.generated_tasks.map((task) => `\n  - ${inertJson(task)}`).join('');
  const extra = Object.entries(sortKeys(review.extra.frontmatter ?? {}));
  const groups = [
    [
      `id: ${inertJson(review.id)}`,
      `version: ${inertJson(review.version)}`,
      'type: review',
      `status: ${review.status}`,
      `created: ${review.created}`,
      `updated: ${review.updated}`,
    ],
    [
      `branch: ${inertJson(review.branch)}`,
      `commit: ${inertJson(review.commit)}`,
      ...(review.pr_number === null ? [] : [`pr_number: ${review.pr_number}`]),
    ],
    [
      `reviewer_agent: ${inertJson(review.reviewer_agent)}`,
      `reviewer_model: ${inertJson(review.reviewer_model)}`,
      `review_type: ${review.review_type}`,
    ],
    [
      `findings_count: ${review.findings.length}`,
      `p0_count: ${counts.P0}`,
      `p1_count: ${counts.P1}`,
      `p2_count: ${counts.P2}`,
    ],
    [`generated_tasks:${tasks || ' []'}`],
    [`subject: ${inertJson(review.subject)}`, `activeForm: ${inertJson(review.activeForm)}`],
    extra.map(([key, value]) => `${yamlKey(key)}: ${inertJson(value)}`),
  ];
  const filled = groups.filter((lines) => lines.length > 0).map((lines) => lines.join('\n'));
  return `---\n${filled.join('\n\n')}\n---`;
}

function yamlKey(key: string): string {
  return /^[A-Za-z]\w*$/.test(key) ? key : inertJson(key);
}
