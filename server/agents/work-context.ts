import type { Meter } from '@/server/models/meter';
import type { WorkspaceContext } from '@/server/workspace/context';
import type { Models } from './model';

/** What a step of a run gives the reviewers and fixers that work for it. */
export interface WorkContext extends WorkspaceContext {
  /** The agent session that wrote the change, else the run's id. */
  sessionId: string;
  models: Models;
  meter: Meter;
}
