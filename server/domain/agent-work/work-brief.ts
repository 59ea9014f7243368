import type { FindingDraft } from '@/server/domain/findings/finding';
import type { Gate, Proof } from '@/server/domain/runs/proof';
import type { Dispute, Hearing } from './disputes';

/** A task that the agent was sent back to. */
export interface HandedTask {
  id: string;
  identity: string;
  finding: FindingDraft;
}

/** Tasks that the agent was given, and the commit that it had reached by then. */
export interface HandedFix {
  start: string;
  tasks: HandedTask[];
  dismissed: FindingDraft[];
  /** False once the user has spoken since, and may have asked for other work too. */
  isAlone: boolean;
}

/** What the gate tells the review of an agent's work. */
export interface WorkBrief {
  /** The code before the work. The run's own base may lie further back. */
  since: string | null;
  /** The user's own words, which may allow what a gate would object to. */
  request: string | null;
  /** Only a hook may have the checks run on the work. */
  byHook: boolean;
  /** When the hook must answer, in milliseconds since 1970. */
  deadline: number | null;
  fix: HandedFix | null;
  disputes: Dispute[];
}

/** What the review of an agent's work found beside its findings. */
export interface WorkResult {
  gates: Gate[];
  /** Null unless the work claims to fix tasks. */
  fixProof: Proof | null;
  hearings: Hearing[];
  /** What the user must hear even if the work passes. */
  notices: string[];
}
