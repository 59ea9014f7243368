import type { AgentType, ProtocolMessage } from '@/server/domain/runs/protocol';
import { count } from '@/server/domain/words';

const AGENTS: Record<AgentType, string> = {
  code_review: 'review agent',
  fix: 'fix agent',
  verify: 'verifier',
};

/** A protocol message in a line of plain words. */
export function describeMessage(message: ProtocolMessage): string {
  switch (message.message_type) {
    case 'DISPATCH_AGENT': {
      const { task_id, attempt, files_modified } = message.context;
      const round = attempt ? `, attempt ${attempt}` : '';
      const files = count(files_modified.length, 'file');
      const subject = task_id.split('/').at(-1);
      return `Started a ${AGENTS[message.agent_type]}: ${subject} (${files}${round})`;
    }
    case 'REVIEW_TRIGGERED':
      return `${message.trigger} triggered a review of ${count(message.files_modified.length, 'file')}`;
    case 'AGENT_RESPONSE':
      return message.success ? message.summary : `No success. ${message.summary}`;
    case 'FIX_REQUIRED':
      return `A fix is required for ${message.issues.map(({ task_id }) => task_id).join(', ')}`;
    case 'ESCALATION_REQUIRED':
      return 'A person has to decide';
    case 'TASK_COMPLETE':
      return 'The work is complete';
    case 'ERROR':
      return 'A step gave up';
  }
}
