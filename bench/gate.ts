import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { BIN, Fixpoint } from '@/e2e/support/fixpoint';
import { ActivityBuffer } from '@/server/cli/watch/activity-buffer';
import { readStream } from '@/server/cli/watch/read-stream';
import { streamOf } from '@/testing/agent-stream';
import { tempFolder } from '@/testing/temp-folder';
import { TestRepository } from '@/testing/repository';
import { percentile, type Figure } from './support/figures';

const MEGABYTE = 2 ** 20;
const CHUNK_BYTES = 64 * 1024;

function median(values: number[]): number {
  return percentile(values, 0.5);
}

async function timeQuietNode(args: string[], home: string, input: string): Promise<number> {
  const started = performance.now();
  const child = spawn(process.execPath, args, { env: { ...process.env, FIXPOINT_HOME: home } });
  child.stdin.on('error', () => {}).end(input);
  const [output] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  if (output !== '') throw new Error(`The hook did not simply pass: ${output}`);
  return performance.now() - started;
}

/** A Stop with nothing new: 500 files, 10 of them changed, uncommitted and reviewed already. */
async function measureHook(rounds = 31): Promise<Figure[]> {
  const files = (amount: number, value: number): Record<string, string> =>
    Object.fromEntries(
      Array.from({ length: amount }, (_, n) => [
        `src/${n % 20}/${n}.js`,
        `export const n = ${value};\n`,
      ]),
    );
  const repo = new TestRepository(files(500, 1));
  repo.write(files(10, 2));
  const stop = JSON.stringify({ hook_event_name: 'Stop', session_id: 'bench', cwd: repo.path });
  const fixpoint = new Fixpoint(tempFolder());
  try {
    await fixpoint.serve();
    const hook = (): Promise<number> => timeQuietNode([BIN, 'hook'], fixpoint.home, stop);
    await hook();
    const [bare, hooks]: [number[], number[]] = [[], []];
    for (let round = 0; round < rounds; round += 1) {
      bare.push(await timeQuietNode(['-e', '0'], fixpoint.home, stop));
      hooks.push(await hook());
    }
    const what = 'A hook with nothing new';
    return [
      { what, value: median(hooks), unit: 'ms' },
      {
        what: `${what}, over \`node -e 0\``,
        value: median(hooks) / median(bare),
        unit: '×',
        atMost: 3,
      },
    ];
  } finally {
    await fixpoint.stop();
  }
}

/** Short lines, which are the monitor's worst case: little of its time goes to JSON.parse. */
function agentStream(megabytes: number): Readable {
  const { say, call, toolResult } = streamOf('6cd4c392-1969-4b64-a37f-fcb5d64d8a6f');
  const turn = (n: number): string =>
    say(`Now I will edit module ${n}, and run its tests.`) +
    call('Edit', { file_path: `/repo/src/${n}.js`, old_string: 'a * b', new_string: 'a / b' }) +
    toolResult('Edit', 'export const half = (a) => a / 2;\n'.repeat(n % 20));
  const block = Buffer.from(Array.from({ length: 2000 }, (_, n) => turn(n)).join(''));
  function* chunks(): Generator<Buffer> {
    for (let sent = 0; sent < megabytes * MEGABYTE; sent += block.length) {
      for (let at = 0; at < block.length; at += CHUNK_BYTES)
        yield block.subarray(at, at + CHUNK_BYTES);
    }
  }
  return Readable.from(chunks(), { objectMode: false });
}

async function readBare(input: Readable): Promise<void> {
  await once(createInterface({ input }).on('line', JSON.parse), 'close');
}

async function readMonitored(input: Readable): Promise<ActivityBuffer> {
  const activity = new ActivityBuffer();
  const listener = { began: () => {}, said: activity.add.bind(activity) };
  await readStream(input, listener, new AbortController().signal);
  return activity;
}

/** By processor time, so that other work on the machine counts for little. */
async function speedOf(
  read: (input: Readable) => Promise<unknown>,
  megabytes: number,
): Promise<number> {
  const input = agentStream(megabytes);
  const before = process.cpuUsage();
  await read(input);
  const { user, system } = process.cpuUsage(before);
  return megabytes / ((user + system) / 1e6);
}

async function heldAfter(megabytes: number): Promise<number> {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc') as () => void;
  const input = agentStream(megabytes);
  let held = 0;
  collect();
  const before = process.memoryUsage().heapUsed;
  // At this moment the monitor has read everything, and is still alive.
  input.once('end', () => {
    collect();
    held = process.memoryUsage().heapUsed - before;
  });
  await readMonitored(input);
  return held / MEGABYTE;
}

async function measureMonitor(megabytes = 20): Promise<Figure[]> {
  const [bare, monitored]: [number[], number[]] = [[], []];
  for (let round = 0; round < 5; round += 1) {
    bare.push(await speedOf(readBare, megabytes));
    monitored.push(await speedOf(readMonitored, megabytes));
  }
  const what = "The monitor's speed, over readline with JSON.parse";
  const figures: Figure[] = [
    { what, value: median(monitored) / median(bare), unit: '×', atLeast: 0.5 },
  ];
  for (const size of [megabytes, 10 * megabytes]) {
    figures.push({
      what: `Heap it holds after ${size} MB`,
      value: await heldAfter(size),
      unit: 'MB',
    });
  }
  return figures;
}

export async function gate(): Promise<Figure[]> {
  return [...(await measureHook()), ...(await measureMonitor())];
}
