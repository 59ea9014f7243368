import { isOpen, type Objection } from './objections';
import { titleOf, type TestStatus } from './test-results';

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

/** A test that a gate ran in both states of the code. Null where it did not exist or run. */
export interface GateTest {
  name: string;
  file: string | null;
  withoutFix: TestStatus | null;
  withFix: TestStatus | null;
  flaky?: true;
}

export interface Gate {
  name: GateName;
  status: GateStatus;
  /** What was found, or why the gate did not run. */
  summary: string;
  evidence: Evidence[];
  /** The tests that decided it, bounded. For a mutation, `withoutFix` is with the mutation. */
  tests?: GateTest[];
  /** What it put to a person, allowed or not. */
  objections?: Objection[];
}

export type Verdict = 'resolved' | 'not_resolved' | 'cannot_tell';

export interface TaskVerdict {
  taskId: string;
  verdict: Verdict;
  reason: string;
  judgedBy: string;
  /** How well this task's fix is shown to work. Only in an accepted proof, and not in older ones. */
  level?: 'checked' | 'proven';
}

export interface Proof {
  /** `proven` needs a test that was seen to fail without the fix, or to catch a mutation. */
  level: 'rejected' | 'checked' | 'proven';
  gates: Gate[];
  verdicts: TaskVerdict[];
  /** Whether its commands ran in the sandbox. Absent where none ran, and in older proofs. */
  sandboxed?: boolean;
  /** Nothing but objections stood against the patch, so a person may accept it. */
  isAcceptable?: true;
  /** The tasks that nobody approved, and that the fix mends as well. */
  alsoFixed?: TaskVerdict[];
}

export function objectionsOf({ gates }: Proof): Objection[] {
  return gates.flatMap(({ objections = [] }) => objections);
}

/** The objections that a person would allow by accepting these groups' patches. */
export function questionsOf(groups: { proof: Proof | null }[]): Objection[] {
  return groups
    .flatMap(({ proof }) => (proof?.isAcceptable ? objectionsOf(proof) : []))
    .filter(isOpen);
}

/** Such as "resolved, proven". */
export function describeVerdict({ verdict, level }: TaskVerdict): string {
  return [verdict.replace('_', ' '), level].filter(Boolean).join(', ');
}

/** Such as "adds tax (cart.test.js): failed without the fix, passed with it". */
export function describeGateTest(gate: GateName, test: GateTest): string {
  const [without, withFix] = [test.withoutFix ?? 'not run', test.withFix ?? 'not run'];
  const results =
    gate === 'mutation'
      ? `${without} with the mutation, ${withFix} without it`
      : `${without} without the fix, ${withFix} with it`;
  return `${titleOf(test)}: ${test.flaky ? 'flaky' : results}`;
}

/** No line where no command ran, or where the proof is too old to say. */
export function describeSandbox({ sandboxed }: Proof): string[] {
  if (sandboxed === undefined) return [];
  return [`The checks ran ${sandboxed ? 'in the' : 'without a'} sandbox.`];
}

export type AttemptOutcome = 'accepted' | 'rejected' | 'error';
