export const GATE_LABELS = {
  patch: 'Patch',
  scope: 'Scope',
  no_cheating: 'No cheating',
  checks: 'Checks',
  red_green: 'Red, then green',
  mutation: 'Test catches a mutation',
  re_review: 'Re-review',
} as const;

export type GateName = keyof typeof GATE_LABELS;
export type GateStatus = 'passed' | 'failed' | 'not_run';

export interface Evidence {
  label: string;
  /** Bounded output or code, with secrets masked. */
  text: string;
}

export interface Gate {
  name: GateName;
  status: GateStatus;
  /** What was found, or why the gate did not run. */
  summary: string;
  evidence: Evidence[];
}

export type Verdict = 'resolved' | 'not_resolved' | 'cannot_tell';

export interface TaskVerdict {
  taskId: string;
  verdict: Verdict;
  reason: string;
  judgedBy: string;
}

export interface Proof {
  /** `proven` needs a test that was seen to fail without the fix, or to catch a mutation. */
  level: 'rejected' | 'checked' | 'proven';
  gates: Gate[];
  verdicts: TaskVerdict[];
}

export type AttemptOutcome = 'accepted' | 'rejected' | 'error';
