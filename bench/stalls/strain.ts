import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { milliseconds } from '@/bench/support/figures';

const SAMPLE_MS = 20;
const TICKS_A_SECOND = 100;

export interface Strain {
  seconds: number;
  cpuSeconds: number;
  peakMegabytes: number;
  slowestHealthMs: number;
}

/** Empty once the process has ended. */
function factsOf(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

function familyOf(pid: number): number[] {
  const children = factsOf(pid, `task/${pid}/children`).split(' ').filter(Boolean);
  return [pid, ...children.map(Number).flatMap(familyOf)];
}

function totalOver(pid: number, amountOf: (pid: number) => number): number {
  return familyOf(pid).reduce((all, each) => all + amountOf(each), 0);
}

/** With that of its children that have ended. */
function cpuSecondsOf(pid: number): number {
  const ticks = factsOf(pid, 'stat').split(') ').at(-1)?.split(' ').slice(11, 15) ?? [];
  return ticks.reduce((all, each) => all + Number(each), 0) / TICKS_A_SECOND;
}

/** Its share of the pages that it holds: a child that was just forked holds all of its parent's. */
function megabytesOf(pid: number): number {
  return Number(/^Pss:\s+(\d+)/m.exec(factsOf(pid, 'smaps_rollup'))?.[1] ?? 0) / 1024;
}

/** What `work` costs a process and all that it starts, and how a server at `url` answers meanwhile. */
export async function strainOn(
  { pid = 0, url }: { pid?: number; url?: string },
  work: () => Promise<unknown>,
): Promise<Strain> {
  const before = totalOver(pid, cpuSecondsOf);
  const strain = { cpuSeconds: 0, peakMegabytes: 0, slowestHealthMs: 0 };
  let isDone = false;

  async function sampleProcesses(): Promise<void> {
    for (; !isDone; await sleep(5 * SAMPLE_MS)) {
      strain.cpuSeconds = Math.max(strain.cpuSeconds, totalOver(pid, cpuSecondsOf) - before);
      strain.peakMegabytes = Math.max(strain.peakMegabytes, totalOver(pid, megabytesOf));
    }
  }

  async function askHealth(): Promise<void> {
    for (; url && !isDone; await sleep(SAMPLE_MS)) {
      const waited = await milliseconds(async () => (await fetch(`${url}/api/health`)).text());
      strain.slowestHealthMs = Math.max(strain.slowestHealthMs, waited);
    }
  }

  const working = milliseconds(work).finally(() => (isDone = true));
  const [elapsed] = await Promise.all([working, sampleProcesses(), askHealth()]);
  return { ...strain, seconds: elapsed / 1000 };
}
