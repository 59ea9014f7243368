import { countByPriority, comparePriority } from '@/server/domain/findings/priority';
import type { ReviewDocument, DocumentFinding } from '@/server/domain/reviews/review-document';
import { count } from '@/server/domain/words';
import { codeSpan } from '@/server/formats/review/escape-prose';
import { escapeParts, exactTextOf, prosePartsOf } from '@/server/formats/review/exact-text';
import { orderMetrics, writeMetricsTable } from '@/server/formats/review/metrics-table';
import { sortKeys } from '@/server/formats/stable-json';
import { inertJson } from './inert-json';
import { writeFinding } from './write-finding';

/** Every string is quoted, so that a commit such as 12e4567 stays one for any YAML reader. */
function writeFrontmatter(review: ReviewDocument): string {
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

/** The review's markdown file. The same document always gives the same bytes. */
export function writeReview(review: ReviewDocument): string {
  const prose = escapeParts(prosePartsOf(review));
  const blocks = [
    writeFrontmatter(review),
    `# ${prose.title}`.trimEnd(),
    '## Summary',
    prose.summary,
    '## Metrics',
    writeMetricsTable(review.metrics),
    '## Findings',
    review.findings.map(writeFinding).join('\n\n---\n\n') || 'No findings.',
    '## Files Reviewed',
    writeFileList(review),
    '## Recommendations',
    prose.recommendations,
    ...prose.sections.flatMap(({ heading, markdown }) => [`## ${heading}`, markdown]),
    '## Findings JSON',
    `\`\`\`json\n${writeJsonBlock(review)}\n\`\`\``,
  ];
  return `${blocks.filter((block) => block !== '').join('\n\n')}\n`;
}

function writeFileList({ files, findings }: ReviewDocument): string {
  const gravestFirst = findings.toSorted((a, b) => comparePriority(a.priority, b.priority));
  const items = files.map((path) => {
    const priorities = gravestFirst.filter(({ file }) => file === path).map((f) => f.priority);
    const kinds = priorities.length > 0 ? ` (${[...new Set(priorities)].join(', ')})` : '';
    return `- ${codeSpan(path)} - ${count(priorities.length, 'finding')}${kinds}`;
  });
  return items.join('\n');
}

function writeJsonBlock(review: ReviewDocument): string {
  const exactText = exactTextOf(prosePartsOf(review));
  const block = {
    findings: review.findings.map(findingJson),
    metrics: orderMetrics(review.metrics),
    ...(Object.keys(exactText).length > 0 && { exact_text: exactText }),
    ...sortKeys(review.extra.json ?? {}),
  };
  return inertJson(block, 2).replace(/"lines": \[\n +(\d+),\n +(\d+)\n +\]/g, '"lines": [$1, $2]');
}

const FINDING_KEYS = [
  ['id', 'priority', 'confidence', 'category', 'file', 'lines'],
  ['title', 'description', 'suggestion', 'generated_task'],
] as const;

function findingJson(finding: DocumentFinding): object {
  return {
    ...Object.fromEntries(FINDING_KEYS.flat().map((key) => [key, finding[key]])),
    ...(finding.traces.length > 0 && { traces: finding.traces }),
    ...sortKeys(finding.extra),
  };
}
