import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { readProc, startOf } from './process-facts';

export function kill(target: number): void {
  try {
    process.kill(target, 'SIGKILL');
  } catch {
    // It has already gone.
  }
}

function descendantsOf(root: number): number[] {
  const listing = spawnSync('ps', ['-A', '-o', 'pid=,ppid='], { encoding: 'utf8' }).stdout ?? '';
  const rows = listing.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  const family = new Set([root]);
  for (const parent of family) {
    for (const [pid, ppid] of rows) if (pid && ppid === parent) family.add(pid);
  }
  return [...family];
}

export function killGroup(leader: number): void {
  kill(-leader);
}

/** Ends a process group, and the descendants that moved to groups of their own. */
export function killTree(leader: number): void {
  for (const pid of descendantsOf(leader)) {
    killGroup(pid);
    kill(pid);
  }
}

/** For a command's environment, from which all that it starts inherits it. */
export function newMark(): { FIXPOINT_COMMAND: string } {
  return { FIXPOINT_COMMAND: randomUUID() };
}

/** A daemon leaves its group and loses its parent. On Linux, the mark still gives it away. */
export function killStrays(mark: { FIXPOINT_COMMAND: string }, since: number): void {
  if (Number.isNaN(since)) return;
  for (const pid of readdirSync('/proc').map(Number).filter(Number.isInteger)) {
    if (startOf(pid) >= since && readProc(pid, 'environ').includes(mark.FIXPOINT_COMMAND))
      kill(pid);
  }
}
