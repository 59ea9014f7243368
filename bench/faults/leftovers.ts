import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '@/server/platform/package-root';
import type { Cluster } from './cluster';
import { STRAY } from './drive-run';

const SWEEP_WAIT_MS = 6000;

/** What checks started, and the launchers of processes that are gone. */
function strayProcesses(): string[] {
  const listing = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' });
  const processes = [...listing.matchAll(/^ *(\d+) +(\d+) (.*)$/gm)].map(
    ([, pid, parent, command = '']) => ({ pid, parent, command }),
  );
  const isNode = (id: string | undefined): boolean =>
    processes.some(({ pid, command }) => pid === id && /^\S*node\b/.test(command));
  return processes
    .filter(
      ({ parent, command }) =>
        command.includes(STRAY) ||
        (command.includes(packagePath('dist/launcher.js')) && !isNode(parent)),
    )
    .map(({ command }) => command);
}

/** All that should be gone once every run is at rest. */
export async function leftovers(cluster: Cluster): Promise<string[]> {
  await sleep(SWEEP_WAIT_MS);
  const { inProgress } = await cluster.api.runs.inbox.query();
  const worktrees = readdirSync(join(cluster.fixpoint.home, 'work'));
  return [
    ...inProgress.map(({ id, state }) => `${id} is still ${state}`),
    ...worktrees.map((name) => `worktree ${name} was left behind`),
    ...strayProcesses().map((command) => `"${command}" still runs`),
  ];
}
