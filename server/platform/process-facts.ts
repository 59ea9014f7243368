import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { groupBy } from '@/server/domain/collections';

/** Empty for a process that has gone or is not ours, and where there is no /proc. */
export function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'latin1');
  } catch {
    return '';
  }
}

function statOf(pid: number): Partial<Record<'state' | 'parent' | 'threads' | 'start', string>> {
  // The program's name comes first, in brackets, and may hold spaces.
  const afterName = readProc(pid, 'stat').replace(/^.*\) /s, '');
  const fields = afterName.split(' ');
  return { state: fields[0], parent: fields[1], threads: fields[17], start: fields[19] };
}

/** In clock ticks since boot; NaN when unknown. */
export function startOf(pid: number | undefined): number {
  return Number(statOf(pid ?? 0).start);
}

/** Names a live process. Where /proc exists, the start time tells a reused id from the original. */
function identityOf(pid: number): string | null {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EPERM') return null;
  }
  const { state, start = '' } = statOf(pid);
  return state === 'Z' ? null : `${pid} ${start}`;
}

/** To be written down, so that other processes can ask whether this one `isAlive`. */
export function ownIdentity(): string {
  return identityOf(process.pid) ?? '';
}

export function isAlive(identity: string): boolean {
  return identity !== '' && identityOf(parseInt(identity, 10)) === identity;
}

export interface RunningProcess {
  pid: number;
  parent: number;
  threads: number;
  /** In memory, without the files that it shares with others. */
  kilobytes(): number;
}

function listFromProc(): RunningProcess[] {
  const pids = readdirSync('/proc').map(Number).filter(Number.isInteger);
  return pids.map((pid) => {
    const { parent, threads = 0 } = statOf(pid);
    const kilobytes = (): number =>
      [...readProc(pid, 'status').matchAll(/^(?:RssAnon|RssShmem|VmSwap):\s*(\d+)/gm)].reduce(
        (sum, [, size]) => sum + Number(size),
        0,
      );
    return { pid, parent: Number(parent), threads: Number(threads), kilobytes };
  });
}

function listFromPs(): RunningProcess[] {
  const listing =
    spawnSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' }).stdout ?? '';
  return listing
    .trim()
    .split('\n')
    .map((line) => {
      const [pid = NaN, parent = NaN, size = 0] = line.trim().split(/\s+/).map(Number);
      return { pid, parent, threads: 1, kilobytes: () => size };
    });
}

/** A process and its descendants. */
export function familyOf(root: number): RunningProcess[] {
  const all = process.platform === 'linux' ? listFromProc() : listFromPs();
  const children = groupBy(all, ({ parent }) => parent);
  const family = new Set(all.filter(({ pid }) => pid === root));
  for (const { pid } of family) for (const child of children.get(pid) ?? []) family.add(child);
  return [...family];
}
