import type { WorkContext } from '@/server/agents/work-context';
import type { App } from '@/server/services/app';
import type { Store } from '@/server/store/database/database';
import type { Run } from '@/server/store/runs/runs';
import type { Step } from '@/server/store/runs/steps';

export interface StepInput {
  app: App;
  run: Run;
  step: Step;
  context: WorkContext;
}

/** Writes a step's result. It runs once at most, in the transaction that ends the step. */
export type RecordResult = (tx: Store, locked: Run) => Promise<unknown>;

/** The slow part of a step. It may be interrupted and run again, so it stores nothing itself. */
export type StepWork = (input: StepInput) => Promise<RecordResult>;

/** The actor of whatever no person decided. */
export const SYSTEM = 'fixpoint';
