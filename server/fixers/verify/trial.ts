import { isForAPerson, isOpen, type Objection } from '@/server/domain/runs/objections';
import { GATE_LABELS, type GateName, type TaskVerdict } from '@/server/domain/runs/proof';
import type { GroupProposal, GroupResult } from '@/server/fixers/fix-job';
import { declarationsIn } from './declarations';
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
  /** The ids of the tasks whose fix a test shows to work. */
  proven: string[];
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

function withDeclarations({ proposal }: Trial, objections: Objection[]): Objection[] {
  const declarations = declarationsIn(proposal.note);
  return objections.map((objection) => {
    const declared = declarations.get(objection.kind);
    return declared === undefined ? objection : { ...objection, declared };
  });
}

function lastRulings({ rulings }: Trial): Ruling[] {
  return GATE_NAMES.map(
    (name) =>
      rulings.findLast(({ gate }) => gate.name === name) ??
      notRun(name, 'The attempt had already failed.'),
  );
}

export function objectionsTo(trial: Trial): Objection[] {
  const objections = lastRulings(trial).flatMap((ruling) => ruling.objections);
  return withDeclarations(trial, objections);
}

/** Nothing stands against the patch but what the fixer declared, so it is worth a person's time. */
export function mayGoToAPerson(trial: Trial): boolean {
  const isFinal = trial.rulings.some((ruling) => ruling.isFinal);
  return !isFinal && objectionsTo(trial).filter(isOpen).every(isForAPerson);
}

export function resultOf(trial: Trial): GroupResult {
  const { proposal, verdicts, proven } = trial;
  const rulings = lastRulings(trial);
  const gates = rulings.map(({ gate, objections }) =>
    objections.length > 0 ? { ...gate, objections: withDeclarations(trial, objections) } : gate,
  );
  if (isStanding(trial)) {
    const levelOf = (ids: string[]): 'proven' | 'checked' =>
      ids.every((id) => proven.includes(id)) ? 'proven' : 'checked';
    const levelled = verdicts.map((one) => ({ ...one, level: levelOf([one.taskId]) }));
    const proof = { level: levelOf(proposal.taskIds), gates, verdicts: levelled };
    return { ...proposal, outcome: 'accepted', reasons: [], proof };
  }
  const isAcceptable = !rulings.some(({ isFinal }) => isFinal);
  return {
    ...proposal,
    outcome: proposal.error === null ? 'rejected' : 'error',
    reasons: proposal.error === null ? rulings.flatMap(({ reasons }) => reasons) : [proposal.error],
    proof: { level: 'rejected', gates, verdicts, ...(isAcceptable && { isAcceptable }) },
  };
}
