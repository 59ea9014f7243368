import { availableParallelism, cpus, loadavg } from 'node:os';
import { isolateEnvironment } from '@/testing/environment';
import { diffScrolling } from './diff-scrolling';
import { gate } from './gate';
import { pullRequests } from './pull-requests';
import { queueSpeed } from './queue';
import { reuse } from './reuse';
import { builtinSpeed, modelOverhead } from './review-speed';
import { fullInbox, scale } from './scale';
import { stalls } from './stalls/stalls';
import { startUp } from './start-up';
import { isMet, tableRow, type Figure } from './support/figures';
import { upgrade } from './upgrade';
import { workspace } from './workspace';

const BENCHMARKS: Record<string, () => Promise<Figure[]> | AsyncIterable<Figure>> = {
  reuse,
  builtin: builtinSpeed,
  model: modelOverhead,
  queue: queueSpeed,
  pulls: pullRequests,
  gate,
  start: startUp,
  diff: diffScrolling,
  scale,
  inbox: fullInbox,
  upgrade,
  workspace,
  stalls,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const chosen = names.map((name) => {
  const benchmark = BENCHMARKS[name];
  if (benchmark) return benchmark;
  console.error(
    `There is no benchmark "${name}". Choose from ${Object.keys(BENCHMARKS).join(', ')}.`,
  );
  return process.exit(2);
});

isolateEnvironment();
const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}`;
console.log(`${machine}, Node ${process.version}, load ${loadavg()[0]?.toFixed(1)}\n`);
console.log('| What | Measured | Target |\n| --- | --- | --- |');
for (const benchmark of chosen) {
  for await (const figure of await benchmark()) {
    console.log(tableRow(figure));
    if (!isMet(figure)) process.exitCode = 1;
  }
}
