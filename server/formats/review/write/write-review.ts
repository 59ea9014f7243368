import { comparePriority } from '@/server/domain/findings/priority';
import type { DocumentFinding, ReviewDocument } from '@/server/domain/reviews/review-document';
import { count } from '@/server/domain/words';
import { codeSpan } from '@/server/formats/review/escape-prose';
import { escapeParts, exactTextOf, prosePartsOf } from '@/server/formats/review/exact-text';
import { orderMetrics, writeMetricsTable } from '@/server/formats/review/metrics-table';
import { sortKeys } from '@/server/formats/stable-json';
import { inertJson } from './inert-json';
import { writeFinding } from './write-finding';
import { writeFrontmatter } from './write-frontmatter';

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
