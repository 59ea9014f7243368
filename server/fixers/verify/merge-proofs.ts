import type { Gate, GateName, GateStatus, Proof } from '@/server/domain/runs/proof';
import type { GroupResult } from '@/server/fixers/fix-job';
import { boundedTests } from './gates/gate-tests';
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

function distinct<Item>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

function mergeGate(name: GateName, groups: GroupResult[]): Gate {
  const all = groups.flatMap((group) =>
    group.proof.gates.filter((gate) => gate.name === name).map((gate) => ({ group, gate })),
  );
  // These two are judged on all fixes together, so the last word covers the groups before it.
  const isCumulative = name === 'scope' || name === 'checks';
  const parts = isCumulative && statusOf(name, all) === 'passed' ? all.slice(-1) : all;
  const evidence = distinct(parts.flatMap(({ gate }) => gate.evidence));
  const tests = boundedTests(parts.flatMap(({ gate }) => gate.tests ?? []));
  const objections = distinct(all.flatMap(({ gate }) => gate.objections ?? []));
  return {
    name,
    status: statusOf(name, parts),
    summary: summaryOf(parts),
    evidence,
    ...(tests.length > 0 && { tests }),
    ...(objections.length > 0 && { objections }),
  };
}

/** No gate runs a command unless the checks have run. */
export function ranCommands({ gates }: Proof): boolean {
  return gates.some(({ name, status }) => name === 'checks' && status !== 'not_run');
}

/** One proof for several groups, as strong as the weakest of them. */
export function mergeProofs(groups: GroupResult[]): Proof {
  const levels = groups.map(({ proof }) => proof.level);
  const weakest = (['rejected', 'checked', 'proven'] as const).find((l) => levels.includes(l));
  const run = groups.map(({ proof }) => proof).filter(ranCommands);
  return {
    level: weakest ?? 'rejected',
    gates: GATE_NAMES.map((name) => mergeGate(name, groups)),
    verdicts: groups.flatMap(({ proof }) => proof.verdicts),
    ...(run.length > 0 && { sandboxed: run.every(({ sandboxed }) => sandboxed) }),
  };
}
