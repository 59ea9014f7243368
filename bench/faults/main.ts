import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import { startPostgres, type Postgres } from '@/bench/support/postgres';
import { isolateEnvironment } from '@/testing/environment';
import { auditRun, type Audit } from './audit-run';
import { Cluster } from './cluster';
import { driveRun, type DrivenRun } from './drive-run';
import { insist } from './insist';
import { leftovers } from './leftovers';
import { seeded, type Random } from '@/bench/support/random';
import { readTakeovers, secondsOutside } from './read-log';
import { startUnreliableModel, type UnreliableModel } from './unreliable-model';

const RUNS_AT_ONCE = 8;
const MEAN_SECONDS_BETWEEN_FAULTS = 8;
const MOST_RESUME_SECONDS = 30;

const { values } = parseArgs({
  options: {
    runs: { type: 'string', default: '200' },
    seed: { type: 'string', default: '1' },
    embedded: { type: 'boolean', default: false },
    sandbox: { type: 'boolean', default: false },
  },
});

async function causeFaults(cluster: Cluster, random: Random, until: AbortSignal): Promise<void> {
  const kill = (): Promise<void> => cluster.kill(random);
  const round = [
    kill,
    async () => cluster.freeze(random),
    () => cluster.crashDatabase(),
    () => cluster.drain(random),
    kill,
    kill,
    kill,
  ];
  // Bounded, and only on a server that answers: faults faster than recovery would never end.
  for (let turn = 0; turn < Number(values.runs); turn += 1) {
    await insist(() => cluster.api.repositories.list.query());
    await sleep((0.25 + 1.5 * random()) * MEAN_SECONDS_BETWEEN_FAULTS * 1000);
    if (until.aborted) return;
    await round[turn % round.length]?.();
  }
}

function sum(numbers: number[]): number {
  return numbers.reduce((all, number) => all + number, 0);
}

/** Prints what happened, and returns every broken promise. */
async function judge(
  cluster: Cluster,
  model: UnreliableModel,
  runs: DrivenRun[],
): Promise<string[]> {
  await cluster.calm();
  const audits: Audit[] = [];
  for (const run of runs) {
    audits.push(await insist(() => auditRun(cluster.api, run, model.reviewCalls)));
  }
  const takeovers = readTakeovers(cluster.fixpoint.home);
  const resumes = takeovers.map((wait) => secondsOutside(wait, cluster.standstills));
  console.log({
    runs: runs.length,
    ...cluster.faults,
    modelFaults: model.faults.count,
    takeovers: resumes.length,
    slowestResume: Math.max(0, ...resumes),
    slowestWithStandstills: Math.max(0, ...takeovers.map((wait) => secondsOutside(wait, []))),
    reviewersKept: sum(audits.map(({ reviewersKept }) => reviewersKept)),
    retries: sum(runs.map(({ retries }) => retries)),
  });
  return [
    ...audits.flatMap(({ violations }) => violations),
    ...resumes
      .filter((seconds) => seconds > MOST_RESUME_SECONDS)
      .map((seconds) => `a step resumed only after ${Math.round(seconds)} s`),
    ...cluster.deaths,
    ...(await leftovers(cluster)),
  ];
}

async function faultTest(postgres: Postgres | null): Promise<string[]> {
  const seed = Number(values.seed);
  const model = await startUnreliableModel(seeded(seed + 1));
  const cluster = await Cluster.start(model.env, postgres);
  const finished = new AbortController();
  const faults = causeFaults(cluster, seeded(seed), finished.signal);
  const endFaults = (): Promise<void> => {
    finished.abort();
    return faults;
  };
  try {
    const limit = pLimit(RUNS_AT_ONCE);
    const runs = await Promise.all(
      Array.from({ length: Number(values.runs) }, () =>
        limit(() => driveRun(cluster.api, values.sandbox)),
      ),
    );
    await endFaults();
    return await judge(cluster, model, runs);
  } finally {
    await endFaults();
    await cluster.stop();
    await model.close();
  }
}

isolateEnvironment();
const postgres = values.embedded ? null : await startPostgres();
const violations = await faultTest(postgres).finally(() => postgres?.stop());
console.log(violations.join('\n') || 'No promise was broken.');
process.exitCode = violations.length > 0 ? 1 : 0;
