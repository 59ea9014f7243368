import { changesIn, DEMONSTRATION_LABELS } from '@/server/domain/findings/demonstration';
import { locationOf } from '@/server/domain/findings/finding';
import { demonstrationOf, type DocumentFinding } from '@/server/domain/reviews/review-document';
import { fenced } from '@/server/domain/words';
import { codeSpan, escapeBlock, escapeLine } from '@/server/formats/review/escape-prose';
import { fieldNameOf, labelOf } from '@/server/formats/review/field-names';
import { sortKeys } from '@/server/formats/stable-json';

export function writeFinding(finding: DocumentFinding): string {
  const { id, title, priority, confidence, traces } = finding;
  const location = locationOf(finding);
  const facts = [
    `**Category**: ${codeSpan(finding.category)}`,
    ...(location === null ? [] : [`**File**: ${codeSpan(location)}`]),
    ...(traces.length === 0 ? [] : [`**Trace**: ${traces.map(codeSpan).join(', ')}`]),
  ];
  const task = finding.generated_task ?? `(Not generated - ${priority})`;
  return [
    `### ${escapeLine(id)}: ${escapeLine(title)} (${priority}, Confidence: ${confidence}%)`,
    facts.join('\n'),
    field('Issue', finding.description),
    field('Suggestion', finding.suggestion),
    ...demonstrationField(finding),
    ...extraFields(finding),
    field('Generated Task', task),
  ].join('\n\n');
}

function field(label: string, markdown: string): string {
  const text = escapeBlock(markdown);
  // A fence, list, quote or table is one only at the start of a line.
  const startsBlock = /^(```|~~~|[-*+>|] |1\. )/.test(text);
  return `**${label}**:${startsBlock ? '\n\n' : ' '}${text}`.trimEnd();
}

function demonstrationField(finding: DocumentFinding): string[] {
  const shown = demonstrationOf(finding);
  if (!shown) return [];
  const changes = shown.patch && changesIn(shown.patch);
  const blocks = [changes, `$ ${shown.command}\n${shown.output}`].flatMap((text) => text || []);
  const label = `${DEMONSTRATION_LABELS[shown.kind]}.`;
  return [field('Demonstration', [label, ...blocks.map(fenced)].join('\n\n'))];
}

/** Those that read well as prose. The JSON block has them all. */
function extraFields({ extra }: DocumentFinding): string[] {
  return Object.entries(sortKeys(extra)).flatMap(([key, value]) =>
    typeof value !== 'object' && /^[a-z][a-z\d_]{0,39}$/.test(key) && !fieldNameOf(key)
      ? [field(labelOf(key), String(value))]
      : [],
  );
}
