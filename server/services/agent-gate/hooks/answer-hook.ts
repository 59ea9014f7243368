import type { HookEvent, HookStep } from '@/server/domain/agent-gate';
import type { App } from '@/server/services/app';
import { findWork, takeUpMidway } from '@/server/services/agent-gate/agent-work';
import { endSession, startSession, startTurn } from './follow-session';
import { gateWork, type Waiting } from '@/server/services/agent-gate/gate-work';
import { PASS } from '@/server/services/agent-gate/judge-work';
import { noteZenReview } from './note-zen-review';

/** Only an agent that says it is done can be blocked. The other events are noted. */
export async function answerHook(
  app: App,
  event: HookEvent,
  waiting: Waiting = {},
): Promise<HookStep> {
  switch (event.kind) {
    case 'stop':
    case 'task_completed':
      return gateWork(app, event, waiting);
    case 'start':
      await startSession(app, event);
      break;
    case 'prompt':
      await startTurn(app, event);
      break;
    case 'zen_review': {
      const work = await takeUpMidway(app, event, await findWork(app, event));
      if (work) await noteZenReview(app, work, event.call);
      break;
    }
    case 'end':
      await endSession(app, event);
  }
  return PASS;
}
