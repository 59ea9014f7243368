import { randomUUID } from 'node:crypto';
import { FixpointError } from '@/server/domain/errors';
import { spelledOut } from '@/server/domain/settings/commands';
import type { ConfigLayer } from '@/server/domain/settings/config';
import { isSameValue } from '@/server/domain/settings/settings-changes';
import { defaultBranch, resolveCommit } from '@/server/git/refs';
import type { App } from '@/server/services/app';
import { editSettings } from '@/server/services/settings/edit-settings';
import { resolveConfig } from '@/server/services/settings/resolve-config';
import { effectiveSettings } from '@/server/services/settings/show-settings';
import { getRepository } from '@/server/store/repositories';
import { settingsHistory } from '@/server/store/settings';
import { judgeSandbox } from './judge-sandbox';
import { startPass } from './run-pass';
import { runningPass, runOf, stopTryout, type Commands, type Tryout } from './tryout';

/** Names the very tryout that a person saw, since another admin may have started a newer one. */
interface TryoutRef {
  repositoryId: string;
  tryoutId: string;
}

function find(app: App, { repositoryId, tryoutId }: TryoutRef): Tryout {
  const tryout = app.tryouts.get(repositoryId);
  if (tryout?.id === tryoutId) return tryout;
  throw new FixpointError(
    'conflict',
    'These results are gone: other commands were tried since, or the server restarted. Try the commands again.',
  );
}

function refuseWhileRunning(tryout: Tryout | undefined): void {
  if (!tryout || !runningPass(tryout)) return;
  throw new FixpointError(
    'conflict',
    'Commands are being tried on this repository. Wait for them to end, or cancel them.',
  );
}

/** Always begins in the sandbox. Only the commands given run, whatever the repository's file says. */
export async function startTryout(
  app: App,
  actor: string,
  { repositoryId, setup, checks }: Commands & { repositoryId: string },
): Promise<{ tryoutId: string }> {
  const repository = await getRepository(app.db, repositoryId);
  const branch = await defaultBranch(repository.path);
  const commit = await resolveCommit(repository.path, branch ?? 'HEAD');
  if (!commit) {
    throw new FixpointError('bad_input', 'The repository has no commit to try them on. Make one.');
  }
  const [newest] = await settingsHistory(app.db, repositoryId, 1);
  const { config } = await resolveConfig(app, { repository, base: commit });
  const subject = {
    id: randomUUID(),
    repositoryId,
    repo: repository.path,
    branch,
    commit,
    config: { ...config, setup, checks },
    settingsVersion: newest?.id ?? 0,
  };
  // Nothing is awaited from here on, so two requests cannot both start.
  refuseWhileRunning(app.tryouts.get(repositoryId));
  const sandboxed = startPass(app, subject, { sandbox: true });
  app.tryouts.set(repositoryId, { ...subject, sandboxed, unconfined: null });
  app.log.info({ actor, repositoryId, commit }, 'trying commands in the sandbox');
  return { tryoutId: subject.id };
}

/** The same commands, commit and settings again, so that the sandbox is the only difference. */
export function tryUnconfined(app: App, actor: string, ref: TryoutRef): void {
  const tryout = find(app, ref);
  refuseWhileRunning(tryout);
  tryout.unconfined = startPass(app, tryout, { sandbox: false });
  app.log.info({ actor, repositoryId: ref.repositoryId }, 'trying commands without the sandbox');
}

export async function cancelTryout(app: App, ref: TryoutRef): Promise<void> {
  await stopTryout(find(app, ref));
}

export function discardTryout(app: App, ref: TryoutRef): void {
  refuseWhileRunning(find(app, ref));
  app.tryouts.delete(ref.repositoryId);
}

/** Saves the commands that were tried, and turns the sandbox on if it worked. Never off. */
export async function confirmTryout(app: App, actor: string, ref: TryoutRef): Promise<void> {
  const tryout = find(app, ref);
  refuseWhileRunning(tryout);
  const { repositoryId, config, settingsVersion: version } = tryout;
  const [inside, outside] = [runOf(tryout.sandboxed), runOf(tryout.unconfined)];
  if (!inside && !outside) {
    throw new FixpointError(
      'conflict',
      'These commands have not run to their end. Try them again.',
    );
  }
  const worked = inside !== null && judgeSandbox(inside, outside).kind === 'worked';
  // What is in effect already stays inherited, so that the repository's file can still change it.
  const current = await effectiveSettings(app, repositoryId);
  const differs = (key: keyof Commands): boolean =>
    !isSameValue(config[key].map(spelledOut), current[key].map(spelledOut));
  const set: ConfigLayer = {
    ...(differs('setup') && { setup: config.setup }),
    ...(differs('checks') && { checks: config.checks }),
    ...(worked && !current.sandbox.enabled && { sandbox: { enabled: true } }),
  };
  await editSettings(app, actor, { repositoryId, version, set, reset: [] });
  if (app.tryouts.get(repositoryId) === tryout && !runningPass(tryout)) discardTryout(app, ref);
}
