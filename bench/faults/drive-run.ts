import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Api } from '@/bench/support/server';
import { faultyRepository, TLS_OFF } from '@/testing/faulty-repository';
import type { TestRepository } from '@/testing/repository';
import { decide, insist, PATIENCE_MS, PAUSE_MS } from './insist';

/** Every check starts this and does not wait for it, so it lasts unless Fixpoint ends it. */
export const STRAY = `sleep 3600.${process.pid}`;

export interface DrivenRun {
  runId: string;
  repo: TestRepository;
  /** In the reviewed code, so that the model's calls can be told apart by run. */
  mark: string;
  isSandboxed: boolean;
  /** Why it did not complete, if it did not. */
  problem: string | null;
  /** Times that it rested in `failed`, and was retried as a person would. */
  retries: number;
}

/** Plays the person: takes one repository from review to an applied fix, whatever happens. */
export async function driveRun(api: Api, isSandboxed: boolean): Promise<DrivenRun> {
  const mark = randomUUID();
  const repo = faultyRepository({ 'src/agent.js': `${TLS_OFF}// ${mark}\n` });
  const config = { checks: [`${STRAY} & sleep 1`], sandbox: { enabled: isSandboxed } };
  const order = { source: repo.path, config };
  const { id: runId } = await insist(() => api.runs.start.mutate(order));
  let retries = 0;
  let approved = false;
  const ending = (problem: string | null): DrivenRun => ({
    runId,
    repo,
    mark,
    isSandboxed,
    problem,
    retries,
  });

  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(PAUSE_MS)) {
    const { state, problem } = (await insist(() => api.runs.report.query({ runId }))).run;
    if (state === 'complete') return ending(null);
    if (state === 'escalated') return ending(`escalated: ${problem}`);
    if (state === 'awaiting_approval') {
      if (approved) return ending('its approval was lost');
      await decide(() => api.runs.approve.mutate({ runId }));
      approved = true;
    } else if (state === 'ready_to_apply') {
      await decide(() => api.runs.applyFix.mutate({ runId }));
    } else if (state === 'failed') {
      if (problem?.includes('died or hung')) return ending(`blamed for the kills: ${problem}`);
      console.log(`Retrying ${runId}: ${problem}`);
      await decide(() => api.runs.retry.mutate({ runId }));
      retries += 1;
    }
  }
  return ending('never came to rest');
}
