import * as z from 'zod';
import { demonstrationSchema } from '@/server/domain/findings/demonstration';
import { PRIORITIES, SEVERITIES } from '@/server/domain/findings/priority';
import { OBJECTION_KINDS } from './objections';

const AGENT_TYPES = ['code_review', 'fix', 'verify'] as const;

const issueSchema = z.object({
  task_id: z.string(),
  subject: z.string(),
  description: z.string(),
  activeForm: z.string(),
  priority: z.enum(PRIORITIES),
  severity: z.enum(SEVERITIES),
  category: z.string(),
  file: z.string().nullable(),
  lines: z.tuple([z.number(), z.number()]).nullable(),
  evidence: z.string().nullable(),
  demonstration: demonstrationSchema.optional(),
});

const placesSchema = z.array(
  issueSchema.pick({ file: true, lines: true }).extend({ title: z.string() }),
);

const leaveAloneSchema = z.object({
  dismissed_findings: placesSchema,
  unapproved_tasks: placesSchema,
  other_fixers_tasks: placesSchema,
  protected_paths: z.array(z.string()),
  old_failures: z.array(
    z.object({
      command: z.string(),
      tests: z.array(z.object({ name: z.string(), file: z.string().nullable() })),
      total: z.number(),
    }),
  ),
});

export const dispatchAgentSchema = z.object({
  message_type: z.literal('DISPATCH_AGENT'),
  agent_type: z.enum(AGENT_TYPES),
  context: z.object({
    task_id: z.string(),
    parent_session: z.string(),
    files_modified: z.array(z.string()),
    review_config: z.object({
      models: z.array(z.string()),
      severity_threshold: z.enum(SEVERITIES),
      focus_areas: z.array(z.string()),
    }),
    intent: z.string().nullable().optional(),
    commit_messages: z.string().optional(),
    diff: z.string().optional(),
    repository_rules: z.array(z.object({ path: z.string(), text: z.string() })).optional(),
    leave_alone: leaveAloneSchema.optional(),
    issues: z.array(issueSchema).optional(),
    guidance: z.string().nullable().optional(),
    attempt: z.number().optional(),
    allowed: z.array(z.enum(OBJECTION_KINDS)).optional(),
    previous_attempt: z
      .object({ patch: z.string(), reasons: z.array(z.string()) })
      .nullable()
      .optional(),
    scope: z.object({ max_file_changes: z.number(), max_line_changes: z.number() }).optional(),
    checks: z.array(z.string()).optional(),
  }),
  success_criteria: z.record(z.string(), z.boolean()),
  callback: z.object({
    on_complete: z.enum(['PARSE_REVIEW_RESULTS', 'VERIFY_FIX', 'RECORD_VERDICT']),
    on_error: z.enum(['RETRY_OR_SKIP', 'RETRY_OR_ESCALATE']),
  }),
});

export const protocolMessageSchema = z.discriminatedUnion('message_type', [
  dispatchAgentSchema,
  z.object({
    message_type: z.literal('REVIEW_TRIGGERED'),
    trigger: z.string(),
    session_id: z.string().nullable(),
    files_modified: z.array(z.string()),
  }),
  z.object({
    message_type: z.literal('AGENT_RESPONSE'),
    agent_type: z.enum(AGENT_TYPES),
    success: z.boolean(),
    summary: z.string(),
  }),
  z.object({ message_type: z.literal('FIX_REQUIRED'), issues: z.array(issueSchema) }),
  z.object({ message_type: z.literal('ESCALATION_REQUIRED'), reason: z.string() }),
  z.object({ message_type: z.literal('TASK_COMPLETE'), reason: z.string() }),
  z.object({ message_type: z.literal('ERROR'), error: z.string() }),
]);

export type AgentType = (typeof AGENT_TYPES)[number];
export type ProtocolIssue = z.infer<typeof issueSchema>;
export type LeaveAlone = z.infer<typeof leaveAloneSchema>;
export type DispatchAgent = z.infer<typeof dispatchAgentSchema>;
export type ProtocolMessage = z.infer<typeof protocolMessageSchema>;
