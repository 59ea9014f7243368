import { readFile } from 'node:fs/promises';
import { locationOf } from '@/server/domain/findings/finding';
import type { DispatchAgent, ProtocolIssue } from '@/server/domain/runs/protocol';
import { packagePath } from '@/server/platform/package-root';

export function fixInstructions(): Promise<string> {
  return readFile(packagePath('server/fixers/propose/fix-instructions.md'), 'utf8');
}

/** The fence is longer than any inside, so quoted text cannot end it. */
function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}

function section(heading: string, paragraphs: string[]): string[] {
  return paragraphs.length === 0 ? [] : [`## ${heading}`, ...paragraphs];
}

function describeIssue(issue: ProtocolIssue): string[] {
  return section(`${issue.task_id} (${issue.priority}): ${issue.subject}`, [
    `Where: ${locationOf(issue) ?? 'no file was named'}`,
    issue.description,
    ...(issue.evidence ? [fenced(issue.evidence)] : []),
  ]);
}

/** The dispatch message as text for a model. */
export function fixPrompt({ message_type, context }: DispatchAgent): string {
  const { issues = [], guidance, previous_attempt: previous, scope, checks = [] } = context;
  const limits = scope && `${scope.max_file_changes} files and ${scope.max_line_changes} lines`;
  return [
    `# ${message_type}: attempt ${context.attempt ?? 1}`,
    ...issues.flatMap(describeIssue),
    ...section('guidance', guidance ? [guidance] : []),
    ...section('allowed', context.allowed?.length ? [context.allowed.join(', ')] : []),
    ...section('scope', limits ? [`All fixes of this review together may change ${limits}.`] : []),
    ...section('checks', checks.map(fenced)),
    ...section('Files of the reviewed change', [fenced(context.files_modified.join('\n'))]),
    ...section(
      'previous_attempt',
      previous
        ? [
            'It failed because:',
            ...previous.reasons.map(fenced),
            'Its patch:',
            fenced(previous.patch),
          ]
        : [],
    ),
  ].join('\n\n');
}
