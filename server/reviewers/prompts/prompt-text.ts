import { readFileSync } from 'node:fs';
import { maskedLines } from '@/server/code/masked-lines';
import { DEMONSTRATION_LABELS } from '@/server/domain/findings/demonstration';
import { locationOf, type FindingDraft } from '@/server/domain/findings/finding';
import { packagePath } from '@/server/platform/package-root';
import type { DiffPart } from '@/server/reviewers/change/diff-parts';
import type { OpenChange } from '@/server/reviewers/change/open-change';

const files = new Map<string, string>();

function promptFile(name: string): string {
  const path = packagePath('server', 'reviewers', 'prompts', `${name}.md`);
  const text = files.get(name) ?? readFileSync(path, 'utf8').trim();
  files.set(name, text);
  return text;
}

/** The named prompt files, followed by the rules that hold for every agent. */
export function instructions(...names: string[]): string {
  return [...names, 'untrusted-text'].map(promptFile).join('\n\n');
}

export function joinSections(sections: string[]): string {
  return sections.filter(Boolean).join('\n\n');
}

/** Data for a model, in a tag that the data cannot close. Nothing for empty data. */
export function tagged(tag: string, text: string, attributes: Record<string, string> = {}): string {
  if (text === '') return '';
  const pairs = Object.entries(attributes).map(
    ([name, value]) => ` ${name}=${JSON.stringify(value)}`,
  );
  const inside = text.replace(new RegExp(`</(?=\\s*${tag}\\b)`, 'gi'), '<\\/');
  return `<${tag}${pairs.join('')}>\n${inside}\n</${tag}>`;
}

export function findingLine(finding: FindingDraft): string {
  const place = locationOf(finding) ?? 'no file';
  return `- ${place} [${finding.priority} ${finding.category}] ${finding.title}`;
}

/** What running the code showed of a finding. Nothing for one that was not shown. */
export function whatWasShown({ demonstration }: FindingDraft): string {
  return demonstration
    ? `${DEMONSTRATION_LABELS[demonstration.kind]}: ${demonstration.output}`
    : '';
}

/** Leaves out the reporter's name and confidence, so that they sway no second opinion. */
export function findingSection(finding: FindingDraft): string {
  const text = joinSections([
    findingLine(finding),
    finding.description,
    finding.suggestion && `Suggestion: ${finding.suggestion}`,
    finding.evidence ? `Code:\n${finding.evidence}` : '',
    whatWasShown(finding),
    finding.traces.length > 0 ? `Traces: ${finding.traces.join(', ')}` : '',
  ]);
  return tagged('finding', text);
}

/** The lines are taken from the masked files, never from git's own diff. */
export async function diffSection(change: OpenChange, part: DiffPart): Promise<string> {
  const { path, oldPath, kind, modeChanged } = part.file;
  const [before, after] = await Promise.all([
    maskedLines(change.before, oldPath ?? path),
    maskedLines(change.head, path),
  ]);
  const rows = part.lines.flatMap(({ sign, number, startsHunk }) => [
    ...(startsHunk ? ['@@'] : []),
    sign === '-'
      ? `-\t${before?.[number - 1] ?? ''}`
      : `${sign}${number}\t${after?.[number - 1] ?? ''}`,
  ]);
  return tagged('diff', rows.join('\n') || '[No line changed.]', {
    path,
    change: modeChanged ? `${kind}, file mode changed` : kind,
    ...(oldPath && { from: oldPath }),
    ...(part.of > 1 && { part: `${part.index + 1} of ${part.of}` }),
  });
}
