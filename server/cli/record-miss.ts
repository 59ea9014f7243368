import type { AgentRef } from '@/server/domain/agent-gate';
import { messageOf } from '@/server/domain/errors';
import { dataFolder } from '@/server/platform/environment';
import { noteMissedWork } from '@/server/platform/missed-work';

/** Records work whose review could not be started, and returns what to tell the person. */
export function recordMiss({ sessionId, cwd }: AgentRef, problem: string): string {
  try {
    noteMissedWork(dataFolder(process.env), {
      sessionId,
      cwd,
      problem,
      at: new Date().toISOString(),
    });
    return `Fixpoint could not review this work, and recorded it as unreviewed. ${problem}`;
  } catch (error) {
    return `Fixpoint could not review this work, nor record it as unreviewed (${messageOf(error)}). ${problem}`;
  }
}
