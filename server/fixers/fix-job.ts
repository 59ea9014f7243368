import type { FindingDraft } from '@/server/domain/findings/finding';
import type { TaskText } from '@/server/domain/findings/task';
import type { Allowance } from '@/server/domain/runs/objections';
import type { OldFailure } from '@/server/domain/runs/old-failures';
import type { AttemptOutcome, Proof } from '@/server/domain/runs/proof';

export interface FixTask extends TaskText {
  /** Such as TASK-101. */
  id: string;
  finding: FindingDraft;
}

/** A `git diff --binary`. Bytes, because files need not be UTF-8. */
export type Patch = Uint8Array;

/** One fixer's work on tasks that share files. */
export interface GroupProposal {
  taskIds: string[];
  fixer: string;
  /** Against the job's `start` with the `kept` patch applied. */
  patch: Patch;
  /** The fixer's own account. Shown, never trusted. */
  note: string;
  /** Set when the fixer crashed or timed out. */
  error: string | null;
}

export interface GroupResult extends GroupProposal {
  outcome: AttemptOutcome;
  reasons: string[];
  proof: Proof;
}

export interface FixJob {
  /** The reviewed change. */
  reviewed: { base: string | null; head: string };
  /** What the change was meant to do. */
  intent: string | null;
  /** What fails before the attempt, where the checks have run. */
  oldFailures: OldFailure[];
  /** The commit that the fix is made on: the reviewed head, or an earlier applied fix. */
  start: string;
  attempt: number;
  /** The approved tasks that are still to be fixed. */
  tasks: FixTask[];
  /** The run's other tasks, which nobody has approved. */
  unapproved: FixTask[];
  /** The findings that a person dismissed. Like the tasks', their lines refer to the reviewed head. */
  dismissed: FindingDraft[];
  /** What earlier attempts got accepted, against `start`. */
  kept: { patch: Patch; tasks: FixTask[] };
  /** The groups of each earlier attempt on `start`, oldest first. */
  earlier: GroupResult[][];
  guidance: string | null;
  allowances: Allowance[];
}

export interface AttemptResult {
  /** `accepted` only when every task of the job is fixed. */
  outcome: AttemptOutcome;
  reasons: string[];
  proof: Proof;
  groups: GroupResult[];
  /** Everything accepted so far, this attempt included, against `start`. */
  kept: { patch: Patch; taskIds: string[]; proof: Proof };
  /** Why another attempt would be pointless, such as a repeated patch. */
  stalled: string | null;
  /** A patch waits only for a person to decide on its objections. */
  hasQuestion: boolean;
}

/** A check that fails for a cause that may lie in any file. */
export function isUnplacedFailure({ finding }: FixTask): boolean {
  return finding.file === null && finding.demonstration?.kind === 'broken_test';
}
