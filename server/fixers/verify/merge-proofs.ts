import type { Evidence, Gate, GateName, GateStatus, Proof } from '@/server/domain/runs/proof';
import type { GroupResult } from '@/server/fixers/fix-job';
import { GATE_NAMES } from './trial';

interface GroupGate {
  group: GroupResult;
  gate: Gate;
}

/** A gate has passed only if it did for every group, except those proven the other way. */
function statusOf(name: GateName, parts: GroupGate[]): GateStatus {
  if (parts.some(({ gate }) => gate.status === 'failed')) return 'failed';
  const isExcused = ({ group }: GroupGate): boolean =>
    (name === 'red_green' || name === 'mutation') && group.proof.level === 'proven';
  const [run, skipped] = (['passed', 'not_run'] as const).map((status) =>
    parts.filter(({ gate }) => gate.status === status),
  );
  return run?.length && skipped?.every(isExcused) ? 'passed' : 'not_run';
}

function summaryOf(parts: GroupGate[]): string {
  const tasksBySummary = new Map<string, string[]>();
  for (const { group, gate } of parts) {
    tasksBySummary.set(gate.summary, [
      ...(tasksBySummary.get(gate.summary) ?? []),
      ...group.taskIds,
    ]);
  }
  const isShared = tasksBySummary.size === 1;
  return [...tasksBySummary]
    .map(([summary, taskIds]) => (isShared ? summary : `${taskIds.join(', ')}: ${summary}`))
    .join(' ');
}

function distinct(evidence: Evidence[]): Evidence[] {
  return [...new Map(evidence.map((item) => [`${item.label}\n${item.text}`, item])).values()];
}

function mergeGate(name: GateName, groups: GroupResult[]): Gate {
  const all = groups.flatMap((group) =>
    group.proof.gates.filter((gate) => gate.name === name).map((gate) => ({ group, gate })),
  );
  // These two are judged on all fixes together, so the last word covers the groups before it.
  const isCumulative = name === 'scope' || name === 'checks';
  const parts = isCumulative && statusOf(name, all) === 'passed' ? all.slice(-1) : all;
  const evidence = distinct(parts.flatMap(({ gate }) => gate.evidence));
  return { name, status: statusOf(name, parts), summary: summaryOf(parts), evidence };
}

/** One proof for several groups, as strong as the weakest of them. */
export function mergeProofs(groups: GroupResult[]): Proof {
  const levels = groups.map(({ proof }) => proof.level);
  const weakest = (['rejected', 'checked', 'proven'] as const).find((l) => levels.includes(l));
  return {
    level: weakest ?? 'rejected',
    gates: GATE_NAMES.map((name) => mergeGate(name, groups)),
    verdicts: groups.flatMap(({ proof }) => proof.verdicts),
  };
}
