import { locationOf, type FindingDraft } from '@/server/domain/findings/finding';
import type { TaskVerdict } from '@/server/domain/runs/proof';
import { failed, notRun, passed, type Ruling } from './gate';

export interface Rechecked {
  verdicts: TaskVerdict[];
  newFaults: FindingDraft[];
}

function describeFault(fault: FindingDraft): string {
  const place = locationOf(fault);
  return `The patch brings in a new ${fault.priority} fault${place ? ` at ${place}` : ''}: ${fault.title}.`;
}

export function judgeRecheck({ verdicts, newFaults }: Rechecked): Ruling {
  const unresolved = verdicts.filter(({ verdict }) => verdict === 'not_resolved');
  const problems = [
    ...unresolved.map(({ taskId, reason }) => `${taskId} is not resolved. ${reason}`),
    ...newFaults.map(describeFault),
  ];
  if (problems.length > 0) {
    const evidence = newFaults.map(({ title, description, evidence: code }) => ({
      label: title,
      text: [description, code].filter(Boolean).join('\n\n'),
    }));
    return failed('re_review', problems, evidence);
  }
  const open = verdicts.filter(({ verdict }) => verdict === 'cannot_tell').map((v) => v.taskId);
  if (open.length > 0) {
    const summary = `${open.join(', ')} cannot be tested again, and a person must confirm the fix.`;
    return notRun('re_review', `${summary} No new blocking fault was found.`);
  }
  return passed('re_review', 'Each finding is resolved, and no new blocking fault was found.');
}
