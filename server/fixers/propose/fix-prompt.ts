import { readFile } from 'node:fs/promises';
import { DEMONSTRATION_LABELS, type Demonstration } from '@/server/domain/findings/demonstration';
import { locationOf } from '@/server/domain/findings/finding';
import type { DispatchAgent, LeaveAlone, ProtocolIssue } from '@/server/domain/runs/protocol';
import { titleOf } from '@/server/domain/runs/test-results';
import { fenced } from '@/server/domain/words';
import { packagePath } from '@/server/platform/package-root';

export function fixInstructions(): Promise<string> {
  return readFile(packagePath('server/fixers/propose/fix-instructions.md'), 'utf8');
}

function section(heading: string, paragraphs: string[]): string[] {
  return paragraphs.length === 0 ? [] : [`## ${heading}`, ...paragraphs];
}

function describeDemonstration({ kind, command, output, patch }: Demonstration): string[] {
  return [
    `demonstration (${kind}): ${DEMONSTRATION_LABELS[kind]}.`,
    ...(patch ? [fenced(patch)] : []),
    fenced(`$ ${command}\n${output}`),
  ];
}

function describeIssue(issue: ProtocolIssue): string[] {
  return section(`${issue.task_id} (${issue.priority}): ${issue.subject}`, [
    `Where: ${locationOf(issue) ?? 'no file was named'}`,
    issue.description,
    ...(issue.evidence ? [fenced(issue.evidence)] : []),
    ...(issue.demonstration ? describeDemonstration(issue.demonstration) : []),
  ]);
}

function listing(label: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : [`${label}:`, fenced(lines.join('\n'))];
}

function describeLeaveAlone(alone: LeaveAlone): string[] {
  const places = (findings: LeaveAlone['dismissed_findings']): string[] =>
    findings.map((finding) => `${locationOf(finding) ?? 'no file'} ${finding.title}`);
  const failures = alone.old_failures.flatMap(({ command, tests, total }) => [
    command,
    ...tests.map((test) => `  ${titleOf(test)}`),
    ...(total > tests.length ? [`  and ${total - tests.length} more`] : []),
  ]);
  return [
    ...listing('Findings that a person dismissed', places(alone.dismissed_findings)),
    ...listing('Tasks that were not approved', places(alone.unapproved_tasks)),
    ...listing('Tasks that another fixer has', places(alone.other_fixers_tasks)),
    ...listing('Checks and tests that failed before any fix', failures),
    ...listing('Protected paths', alone.protected_paths),
  ];
}

function describeBackground(context: DispatchAgent['context']): string[] {
  const { intent, commit_messages, diff, repository_rules = [], leave_alone } = context;
  const quoted = (text?: string | null): string[] => (text ? [fenced(text)] : []);
  return [
    ...section('leave_alone', leave_alone ? describeLeaveAlone(leave_alone) : []),
    ...section(
      'repository_rules',
      repository_rules.flatMap(({ path, text }) => listing(JSON.stringify(path), [text])),
    ),
    ...section('intent', quoted(intent)),
    ...section('commit_messages', quoted(commit_messages)),
    ...section('diff', quoted(diff)),
  ];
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
    ...describeBackground(context),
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
