import { Fixpoint } from '@/e2e/support/fixpoint';
import type { Environment } from '@/server/platform/environment';
import { tempFolder } from '@/testing/temp-folder';

export type Server = Awaited<ReturnType<Fixpoint['serve']>>;
export type Api = Server['api'];

/** A real `fixpoint serve` on a new data folder, for as long as `measure` takes. */
export async function withServer<T>(
  options: { env?: Environment; args?: string[] },
  measure: (server: Server, fixpoint: Fixpoint) => Promise<T>,
): Promise<T> {
  const fixpoint = new Fixpoint(tempFolder());
  try {
    return await measure(await fixpoint.serve(options.env, options.args), fixpoint);
  } finally {
    await fixpoint.stop();
  }
}

/** Waits as the command line does, until the run needs a person or ends. */
export async function untilResting(api: Api, runId: string): Promise<void> {
  for (let after = 0, busy = true; busy;) {
    const answer = await api.runs.poll.query({ runId, after });
    after = answer.events.at(-1)?.number ?? after;
    busy = answer.busy;
  }
}

/** From the request to the resting run, in milliseconds. A failed review is no measurement. */
export async function timeReview(api: Api, source: string): Promise<number> {
  const started = performance.now();
  const { id: runId } = await api.runs.start.mutate({ source });
  await untilResting(api, runId);
  const elapsed = performance.now() - started;
  const { run } = await api.runs.report.query({ runId });
  if (run.problem) throw new Error(run.problem);
  return elapsed;
}
