import type { FindingDraft } from '@/server/domain/findings/finding';
import { SEVERITY_OF } from '@/server/domain/findings/priority';
import type { TaskText } from '@/server/domain/findings/task';
import type { Config } from '@/server/domain/settings/config';
import type { AgentType, DispatchAgent, ProtocolIssue } from './protocol';

const TERMS: Record<AgentType, Pick<DispatchAgent, 'success_criteria' | 'callback'>> = {
  code_review: {
    success_criteria: { review_complete: true, issues_documented: true, structured_output: true },
    callback: { on_complete: 'PARSE_REVIEW_RESULTS', on_error: 'RETRY_OR_SKIP' },
  },
  fix: {
    success_criteria: { issues_resolved: true, within_scope: true, checks_pass: true },
    callback: { on_complete: 'VERIFY_FIX', on_error: 'RETRY_OR_ESCALATE' },
  },
  verify: {
    success_criteria: { verdict_for_each_issue: true, no_new_blocking_issues: true },
    callback: { on_complete: 'RECORD_VERDICT', on_error: 'RETRY_OR_ESCALATE' },
  },
};

export function dispatchMessage(
  agent: AgentType,
  config: Config,
  context: Omit<DispatchAgent['context'], 'review_config'>,
): DispatchAgent {
  const review_config = {
    models: agent === 'fix' ? config.models.fix : config.models.review,
    severity_threshold: config.severity_threshold,
    focus_areas: config.focus_areas,
  };
  return {
    message_type: 'DISPATCH_AGENT',
    agent_type: agent,
    context: { ...context, review_config },
    ...TERMS[agent],
  };
}

export function protocolIssue(
  task: TaskText & { id: string },
  finding: FindingDraft,
): ProtocolIssue {
  return {
    task_id: task.id,
    subject: task.subject,
    description: task.description,
    activeForm: task.activeForm,
    priority: finding.priority,
    severity: SEVERITY_OF[finding.priority],
    category: finding.category,
    file: finding.file,
    lines: finding.lines,
    evidence: finding.evidence,
    ...(finding.demonstration && { demonstration: finding.demonstration }),
  };
}
