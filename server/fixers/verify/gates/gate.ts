import { isOpen, type Objection } from '@/server/domain/runs/objections';
import { GATE_LABELS, type Evidence, type Gate, type GateName } from '@/server/domain/runs/proof';

/** A gate, with the reasons it gives for rejecting the patch. */
export interface Ruling {
  gate: Gate;
  reasons: string[];
  objections: Objection[];
  /** One of the reasons is no objection, so that no person can allow it. */
  isFinal: boolean;
}

const MOST_REASONS = 12;
const NOTHING_AGAINST = { reasons: [], objections: [], isFinal: false };

export function passed(name: GateName, summary: string, evidence: Evidence[] = []): Ruling {
  return { gate: { name, status: 'passed', summary, evidence }, ...NOTHING_AGAINST };
}

export function notRun(name: GateName, summary: string): Ruling {
  return { gate: { name, status: 'not_run', summary, evidence: [] }, ...NOTHING_AGAINST };
}

export function failed(name: GateName, problems: string[], evidence: Evidence[] = []): Ruling {
  const shown = problems.slice(0, MOST_REASONS);
  const rest = problems.slice(MOST_REASONS);
  if (rest.length > 0) shown.push(`And ${rest.length} more of this kind.`);
  const more = rest.length > 0 ? [{ label: 'Further problems', text: rest.join('\n') }] : [];
  return {
    gate: { name, status: 'failed', summary: shown.join(' '), evidence: [...evidence, ...more] },
    reasons: shown.map((problem) => `${GATE_LABELS[name]}: ${problem}`),
    objections: [],
    isFinal: true,
  };
}

/** A failure that costs the fix its `proven`, and no more. */
export function unproven(name: GateName, summary: string, evidence: Evidence[] = []): Ruling {
  return { gate: { name, status: 'failed', summary, evidence }, ...NOTHING_AGAINST };
}

/** Gives `clear`, unless there is a problem or an objection that nobody has allowed. */
export function ruleOn(clear: Ruling, problems: string[], objections: Objection[]): Ruling {
  const { name, evidence } = clear.gate;
  const against = [...problems, ...objections.filter(isOpen).map(({ summary }) => summary)];
  const ruling = against.length > 0 ? failed(name, against, evidence) : clear;
  return { ...ruling, objections, isFinal: problems.length > 0 };
}

/** The ruling of a gate that can prove a fix, with the ids of the tasks that it does prove. */
export interface Showing extends Ruling {
  proves: string[];
}

export function proving(ruling: Ruling, proves: string[] = []): Showing {
  return { ...ruling, proves };
}
