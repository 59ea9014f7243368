import { openSource } from '@/server/code/code-file';
import { follow, type Patch } from '@/server/code/follow-lines';
import { locateFinding } from '@/server/code/locate-finding';
import { locationOf } from '@/server/domain/findings/finding';
import type { Fault, Judgement, RecheckTask } from './fault';

export interface Faults {
  before: Fault[];
  after: Fault[];
}

const ANOTHER_FILE = 1e9;

function keyOf(path: string, line: number, disguised: boolean): string {
  return `${path}:${line}:${disguised}`;
}

/** Pairs each fault on a line that the patch left alone with itself afterwards. */
function survivors(patch: Patch, { before, after }: Faults): Map<Fault, Fault> {
  const unclaimed = new Map<string, Fault[]>();
  for (const fault of after) {
    const key = keyOf(fault.path, fault.lines[0], fault.disguised);
    unclaimed.set(key, [...(unclaimed.get(key) ?? []), fault]);
  }
  const successors = new Map<Fault, Fault>();
  for (const fault of before) {
    const { path, line, edited } = follow(patch, fault.path, fault.lines[0]);
    const successor = edited ? null : unclaimed.get(keyOf(path, line, fault.disguised))?.shift();
    if (successor) successors.set(fault, successor);
  }
  return successors;
}

function nearest(patch: Patch, candidates: Fault[], to: Fault): Fault | undefined {
  const distance = (fault: Fault): number => {
    const { path, line } = follow(patch, fault.path, fault.lines[0]);
    return path === to.path ? Math.abs(line - to.lines[0]) : ANOTHER_FILE;
  };
  return candidates.toSorted((a, b) => distance(a) - distance(b))[0];
}

/**
 * What became of each fault. One that appeared is either an old one that was only reformatted or
 * moved, or it is put down to the nearest task whose own fault vanished.
 */
function successorsOf(patch: Patch, faults: Faults, targets: Set<Fault>): Map<Fault, Fault> {
  const successors = survivors(patch, faults);
  const survived = new Set(successors.values());
  const vanished = faults.before.filter((fault) => !successors.has(fault));
  const suspects = vanished.filter((fault) => targets.has(fault));
  for (const appeared of faults.after.filter((fault) => !survived.has(fault))) {
    const alike = vanished.filter(
      (fault) =>
        !successors.has(fault) &&
        fault.code === appeared.code &&
        fault.disguised === appeared.disguised,
    );
    const neighbours = suspects.filter(({ path }) => follow(patch, path, 1).path === appeared.path);
    const origin = nearest(patch, alike, appeared) ?? nearest(patch, neighbours, appeared);
    for (const fault of origin ? [origin] : suspects) {
      if (!successors.has(fault)) successors.set(fault, appeared);
    }
  }
  return successors;
}

/** The faults that a task is about: all that the rule reports on its first line. */
async function faultsOfTask(patch: Patch, task: RecheckTask, before: Fault[]): Promise<Fault[]> {
  const { finding } = task;
  const source = finding.file === null ? null : await openSource(patch.before, finding.file);
  const inFile = before.filter((fault) => fault.path === finding.file && !fault.disguised);
  const located = source && (await locateFinding(finding, source, inFile));
  return inFile.filter((fault) => fault.lines[0] === located?.lines[0]);
}

function judge(rule: string, own: Fault[], successors: Map<Fault, Fault>): Judgement {
  if (own.length === 0) {
    const reason = `${rule} does not find this fault in the code before the fix.`;
    return { verdict: 'cannot_tell', reason };
  }
  const [remaining] = own.flatMap((fault) => successors.get(fault) ?? []);
  if (!remaining) {
    const reason = `${rule} no longer finds the fault, and the patch brings in nothing like it.`;
    return { verdict: 'resolved', reason };
  }
  const place = locationOf({ file: remaining.path, lines: remaining.lines });
  const reason = remaining.disguised
    ? `The fault that ${rule} found is still there in another form, at ${place}.`
    : `${rule} still finds the fault, at ${place}.`;
  return { verdict: 'not_resolved', reason };
}

/** A judgement for each of one rule's tasks, in their order. */
export async function followFaults(
  patch: Patch,
  rule: string,
  tasks: RecheckTask[],
  faults: Faults,
): Promise<Judgement[]> {
  const owned = await Promise.all(tasks.map((task) => faultsOfTask(patch, task, faults.before)));
  const successors = successorsOf(patch, faults, new Set(owned.flat()));
  return owned.map((own) => judge(rule, own, successors));
}
