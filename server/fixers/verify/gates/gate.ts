import { GATE_LABELS, type Evidence, type Gate, type GateName } from '@/server/domain/runs/proof';

/** A gate, with the reasons it gives for rejecting the patch. */
export interface Ruling {
  gate: Gate;
  reasons: string[];
}

const MOST_REASONS = 12;

export function passed(name: GateName, summary: string, evidence: Evidence[] = []): Ruling {
  return { gate: { name, status: 'passed', summary, evidence }, reasons: [] };
}

export function notRun(name: GateName, summary: string): Ruling {
  return { gate: { name, status: 'not_run', summary, evidence: [] }, reasons: [] };
}

export function failed(name: GateName, problems: string[], evidence: Evidence[] = []): Ruling {
  const shown = problems.slice(0, MOST_REASONS);
  const rest = problems.slice(MOST_REASONS);
  if (rest.length > 0) shown.push(`And ${rest.length} more of this kind.`);
  const more = rest.length > 0 ? [{ label: 'Further problems', text: rest.join('\n') }] : [];
  return {
    gate: { name, status: 'failed', summary: shown.join(' '), evidence: [...evidence, ...more] },
    reasons: shown.map((problem) => `${GATE_LABELS[name]}: ${problem}`),
  };
}

/** A failure that costs the fix its `proven`, and no more. */
export function unproven(name: GateName, summary: string, evidence: Evidence[] = []): Ruling {
  return { gate: { name, status: 'failed', summary, evidence }, reasons: [] };
}
