export const RUN_STATES = [
  'working',
  'queued',
  'reviewing',
  'awaiting_approval',
  'fixing',
  'verifying',
  'ready_to_apply',
  'escalated',
  'failed',
  'complete',
  'cancelled',
  'superseded',
] as const;
export type RunState = (typeof RUN_STATES)[number];

export const FINISHED_STATES: readonly RunState[] = ['complete', 'cancelled', 'superseded'];
export const UNFINISHED_STATES = RUN_STATES.filter((state) => !FINISHED_STATES.includes(state));

/** The states that only a person can move a run out of. */
export const WAITING_STATES: readonly RunState[] = [
  'escalated',
  'awaiting_approval',
  'ready_to_apply',
  'failed',
];

export interface Transition {
  from: readonly RunState[];
  to: RunState;
  label: string;
}

export const TRANSITIONS = {
  trigger: { from: ['working'], to: 'queued', label: 'work finished' },
  no_change: { from: ['working'], to: 'complete', label: 'nothing was changed' },
  start_review: { from: ['queued'], to: 'reviewing', label: 'review started' },
  pass_review: { from: ['reviewing'], to: 'complete', label: 'nothing blocks' },
  block: { from: ['reviewing'], to: 'awaiting_approval', label: 'findings block' },
  reopen: { from: ['complete'], to: 'awaiting_approval', label: 'task added' },
  approve: { from: ['awaiting_approval'], to: 'fixing', label: 'approved' },
  dismiss_all: { from: ['awaiting_approval', 'escalated'], to: 'complete', label: 'all dismissed' },
  propose_fix: { from: ['fixing'], to: 'verifying', label: 'patch written' },
  accept_fix: { from: ['verifying'], to: 'ready_to_apply', label: 'fix accepted' },
  reject_fix: { from: ['verifying'], to: 'fixing', label: 'rejected, attempts left' },
  escalate: { from: ['verifying', 'awaiting_approval'], to: 'escalated', label: 'escalated' },
  grant_attempts: { from: ['escalated'], to: 'fixing', label: 'more attempts granted' },
  accept_objections: { from: ['escalated'], to: 'verifying', label: 'objections accepted' },
  keep_fixes: { from: ['escalated', 'failed'], to: 'ready_to_apply', label: 'the rest waived' },
  apply: { from: ['ready_to_apply'], to: 'complete', label: 'applied' },
  apply_some: { from: ['ready_to_apply'], to: 'awaiting_approval', label: 'applied, tasks left' },
  waive: { from: ['escalated', 'failed'], to: 'complete', label: 'waived' },
  waive_some: {
    from: ['escalated', 'failed'],
    to: 'awaiting_approval',
    label: 'waived, tasks left',
  },
  fail: { from: ['working', 'reviewing', 'fixing', 'verifying'], to: 'failed', label: 'gave up' },
  retry_review: { from: ['failed'], to: 'queued', label: 'review retried' },
  retry_fix: { from: ['failed'], to: 'fixing', label: 'fix retried' },
  retry_verify: { from: ['failed'], to: 'verifying', label: 'verification retried' },
  cancel: { from: UNFINISHED_STATES, to: 'cancelled', label: 'cancelled' },
  supersede: { from: UNFINISHED_STATES, to: 'superseded', label: 'superseded' },
} as const satisfies Record<string, Transition>;

export type TransitionName = keyof typeof TRANSITIONS;

export function nextState(from: RunState, name: TransitionName): RunState | null {
  const transition: Transition = TRANSITIONS[name];
  return transition.from.includes(from) ? transition.to : null;
}

export const STEP_KINDS = ['review', 'fix', 'verify', 'apply', 'check'] as const;
export type StepKind = (typeof STEP_KINDS)[number];

/** The step that entering a state puts on the queue. */
export const STEP_ON_ENTRY: Partial<Record<RunState, StepKind>> = {
  queued: 'review',
  fixing: 'fix',
  verifying: 'verify',
};

export const STATE_LABELS: Record<RunState, string> = {
  working: 'Agent working',
  queued: 'Queued',
  reviewing: 'Reviewing',
  awaiting_approval: 'Awaiting approval',
  fixing: 'Fixing',
  verifying: 'Verifying',
  ready_to_apply: 'Ready to apply',
  escalated: 'Escalated',
  failed: 'Failed',
  complete: 'Complete',
  cancelled: 'Cancelled',
  superseded: 'Superseded',
};

/** The trigger of a run that reviews what Apply found on the branch. */
export const APPLY_TRIGGER = 'apply';
