import { GATE_LABELS, type GateName, type TaskVerdict } from '@/server/domain/runs/proof';
import type { GroupProposal, GroupResult } from '@/server/fixers/fix-job';
import type { Examined } from './gates/examine';
import { notRun, type Ruling } from './gates/gate';

/** A proposal on its way through the gates. */
export interface Trial {
  proposal: GroupProposal;
  /** Null where there is no patch to look at. */
  patch: Examined | null;
  /** A later ruling on a gate replaces an earlier one. */
  rulings: Ruling[];
  verdicts: TaskVerdict[];
  isProven: boolean;
}

export interface PatchTrial extends Trial {
  patch: Examined;
}

export const GATE_NAMES = Object.keys(GATE_LABELS) as GateName[];

export function hasPatch(trial: Trial): trial is PatchTrial {
  return trial.patch !== null;
}

export function isStanding(trial: Trial): trial is PatchTrial {
  return hasPatch(trial) && trial.rulings.every(({ reasons }) => reasons.length === 0);
}

export function labelOf(trials: Trial[]): string {
  return trials.flatMap(({ proposal }) => proposal.taskIds).join(', ');
}

export function resultOf(trial: Trial): GroupResult {
  const { proposal, verdicts } = trial;
  const rulings = GATE_NAMES.map(
    (name) =>
      trial.rulings.findLast(({ gate }) => gate.name === name) ??
      notRun(name, 'The attempt had already failed.'),
  );
  const gates = rulings.map(({ gate }) => gate);
  if (isStanding(trial)) {
    const level = trial.isProven ? 'proven' : 'checked';
    return { ...proposal, outcome: 'accepted', reasons: [], proof: { level, gates, verdicts } };
  }
  return {
    ...proposal,
    outcome: proposal.error === null ? 'rejected' : 'error',
    reasons: proposal.error === null ? rulings.flatMap(({ reasons }) => reasons) : [proposal.error],
    proof: { level: 'rejected', gates, verdicts },
  };
}
