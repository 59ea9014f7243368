import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { FixpointError, messageOf } from '@/server/domain/errors';
import { BoundedOutput } from '@/server/platform/bounded-output';
import { redactKeys } from '@/server/platform/environment';
import type { App } from '@/server/services/app';
import { removeScratch } from '@/server/services/steps/scratch';
import { runChecks } from '@/server/workspace/checks';
import { sandboxProblem } from '@/server/workspace/sandbox/availability';
import { withScratchFolder } from '@/server/workspace/worktree';
import { runningPass, type Pass, type PassEnd, type Tryout } from './tryout';

const LOG_CHARACTERS = 100_000;

type Subject = Pick<Tryout, 'id' | 'repo' | 'commit' | 'config'>;
type Live = Pick<Pass, 'line' | 'log' | 'stop'>;

/** Apart from `work/`, which any worker on this data folder clears of what no step holds. */
function scratchRoot(app: App): string {
  return join(app.home, 'tryouts');
}

async function work(app: App, subject: Subject, enabled: boolean, live: Live): Promise<PassEnd> {
  const { id, repo, commit, config } = subject;
  const problem = enabled ? await sandboxProblem(app.env) : null;
  if (problem) return { state: 'no_sandbox', problem };
  const run = await withScratchFolder(scratchRoot(app), id, (scratch) =>
    runChecks(
      {
        runId: id,
        repo,
        scratch,
        home: app.home,
        env: app.env,
        config: { ...config, sandbox: { ...config.sandbox, enabled } },
        // A person who tries commands wants them run, not remembered.
        cache: { get: async () => new Map(), set: async () => {} },
        progress: { span: (_name, spanned) => spanned(), say: () => {}, message: () => {} },
        signal: live.stop.signal,
        onCommand(line) {
          live.log.append(`${live.line === null ? '' : '\n'}$ ${line}\n`);
          live.line = line;
          return (text) => live.log.append(text);
        },
      },
      commit,
      'Trying the commands',
    ),
  );
  return { state: 'finished', run };
}

function failure(app: App, err: unknown, { stop }: Live): PassEnd {
  if (stop.signal.aborted) return { state: 'cancelled' };
  if (!(err instanceof FixpointError)) app.log.error({ err }, 'trying commands failed');
  return { state: 'failed', problem: redactKeys(messageOf(err), app.env) };
}

/** Starts the commands, and returns the record that fills in as they run. */
export function startPass(app: App, subject: Subject, { sandbox }: { sandbox: boolean }): Pass {
  const pass: Omit<Pass, 'done'> = {
    startedAt: new Date(),
    line: null,
    log: new BoundedOutput(LOG_CHARACTERS),
    stop: new AbortController(),
    end: null,
  };
  const done = work(app, subject, sandbox, pass)
    .catch((err: unknown) => failure(app, err, pass))
    .then((end) => {
      pass.end = { ...end, milliseconds: Date.now() - pass.startedAt.getTime() };
    });
  return Object.assign(pass, { done });
}

/** Removes the folders that a killed server left. */
export async function sweepTryouts(app: App): Promise<void> {
  for (const name of await readdir(scratchRoot(app)).catch(() => [])) {
    const owner = [...app.tryouts.values()].find(({ id }) => name.startsWith(id));
    if (!owner || !runningPass(owner)) await removeScratch(app, join(scratchRoot(app), name));
  }
}
