import { execFileSync } from 'node:child_process';
import { changeOf } from '@/bench/support/change';
import { milliseconds, type Figure } from '@/bench/support/figures';
import { timeReview, untilResting, withServer } from '@/bench/support/server';
import { startScriptedModel } from '@/testing/scripted-model';
import { strainOn, type Strain } from './strain';

/** A limit on the size of files stands in for a full disk, since it needs no root. */
export function fullDisk(): Promise<{ strain: Strain; figures: Figure[] }> {
  return withServer({}, async ({ api, url, child, done }, fixpoint) => {
    const source = changeOf(1).repo.path;
    await timeReview(api, source);
    const stored = (await api.runs.list.query({})).rows.length;
    const strain = await strainOn({ pid: child.pid, url }, async () => {
      execFileSync('prlimit', ['--pid', String(child.pid), '--fsize=100000']);
      const refusal = await api.runs.start.mutate({ source }).catch((error: unknown) => error);
      const statuses = [
        Object(refusal).data?.httpStatus,
        (await fetch(`${url}/api/health`)).status,
      ];
      if (statuses.some((status) => status !== 503)) throw new Error(`Got ${statuses.join()}`);
    });
    child.kill('SIGTERM');
    const stopping = await milliseconds(() => done);
    const kept = (await (await fixpoint.serve()).api.runs.list.query({})).rows.length;
    const figures = [
      { what: 'A full disk: from SIGTERM to exit', value: stopping, unit: 'ms', atMost: 5000 },
      { what: 'A full disk: runs lost', value: stored - kept, unit: '', atMost: 0 },
    ];
    return { strain, figures };
  });
}

const MOST_DEATHS = 6;

/** The server is killed whenever its step asks the model, and is started again. */
export async function deadlyStep(): Promise<Figure> {
  let kill = (): void => {};
  const model = await startScriptedModel(() => {
    kill();
    return { fault: 'stall' };
  });
  const value = await withServer({ env: model.env }, async (first, fixpoint) => {
    let server = first;
    kill = () => void server.child.kill('SIGKILL');
    const { id: runId } = await server.api.runs.start.mutate({ source: changeOf(1).repo.path });
    for (let deaths = 0; deaths <= MOST_DEATHS; deaths += 1) {
      const hasRested = untilResting(server.api, runId).then(() => true);
      if (await hasRested.catch(() => false)) return deaths;
      await server.done;
      server = await fixpoint.serve(model.env);
    }
    return Infinity;
  });
  await model.close();
  const what = 'A step that kills its process: deaths until its run fails';
  return { what, value, unit: '', atMost: MOST_DEATHS };
}
