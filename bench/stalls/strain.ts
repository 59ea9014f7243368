import { readFile } from 'node:fs/promises';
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
function factsOf(pid: number, file: string): Promise<string> {
  return readFile(`/proc/${pid}/${file}`, 'utf8').catch(() => '');
}

async function totalOver(pid: number, amountOf: (pid: number) => Promise<number>): Promise<number> {
  let total = await amountOf(pid);
  const children = (await factsOf(pid, `task/${pid}/children`)).split(' ').filter(Boolean);
  for (const child of children) total += await totalOver(Number(child), amountOf);
  return total;
}

/** With that of its children that have ended. */
async function cpuSecondsOf(pid: number): Promise<number> {
  const ticks = (await factsOf(pid, 'stat')).split(') ').at(-1)?.split(' ').slice(11, 15) ?? [];
  return ticks.reduce((all, each) => all + Number(each), 0) / TICKS_A_SECOND;
}

/** Its share of the pages that it holds: a child that was just forked holds all of its parent's. */
async function megabytesOf(pid: number): Promise<number> {
  return Number(/^Pss:\s+(\d+)/m.exec(await factsOf(pid, 'smaps_rollup'))?.[1] ?? 0) / 1024;
}

/** What `work` costs a process and all that it starts, and how a server at `url` answers meanwhile. */
export async function strainOn(
  { pid = 0, url }: { pid?: number; url?: string },
  work: () => Promise<unknown>,
): Promise<Strain> {
  const before = await totalOver(pid, cpuSecondsOf);
  const strain = { cpuSeconds: 0, peakMegabytes: 0, slowestHealthMs: 0 };
  let isDone = false;

  async function sampleProcesses(): Promise<void> {
    for (; !isDone; await sleep(5 * SAMPLE_MS)) {
      strain.cpuSeconds = Math.max(
        strain.cpuSeconds,
        (await totalOver(pid, cpuSecondsOf)) - before,
      );
      strain.peakMegabytes = Math.max(strain.peakMegabytes, await totalOver(pid, megabytesOf));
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
