import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { familyOf, readProc, startOf } from './process-facts';

function kill(target: number): void {
  try {
    process.kill(target, 'SIGKILL');
  } catch {
    // It has already gone.
  }
}

export function killGroup(leader: number): void {
  kill(-leader);
}

/** Ends a process group, and the descendants that moved to groups of their own. */
export function killTree(leader: number): void {
  for (const pid of [leader, ...familyOf(leader).map((member) => member.pid)]) {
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
