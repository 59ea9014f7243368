import { resolve } from 'node:path';
import { FixpointError } from '@/server/domain/errors';
import { isCloneUrl } from '@/server/git/clones/clone-url';
import type { Session } from './session';

/** This machine's folders mean nothing to a server elsewhere, so the name is one of its own. */
async function findOnServer(
  { api, url }: Session,
  name: string,
): Promise<{ id: string; path: string }> {
  const all = await api.repositories.list.query();
  const found = all.filter((known) => [known.name, known.path, known.cloneUrl].includes(name));
  if (found[0] && found.length === 1) return found[0];
  const choices = (found.length > 0 ? found : all).map(
    (known) => `\n  ${known.name}  ${known.cloneUrl ?? known.path}`,
  );
  const problem = `${url} has ${found.length > 0 ? 'more than one' : 'no'} repository named "${name}".`;
  const remedy =
    all.length > 0
      ? `Give the name, path or clone URL of one of these:${choices.join('')}`
      : 'It has none yet: an admin adds them in the dashboard.';
  throw new FixpointError('bad_input', `${problem} ${remedy}`);
}

export async function repositoryIdOf(session: Session, path: string): Promise<string> {
  if (!session.sharesFiles) return (await findOnServer(session, path)).id;
  const { repository } = await session.api.repositories.add.mutate({ source: resolve(path) });
  return repository.id;
}

export async function sourceToReview(
  session: Session,
  path: string,
  { uncommitted }: { uncommitted?: boolean },
): Promise<string> {
  if (session.sharesFiles) return isCloneUrl(path) ? path : resolve(path);
  if (!uncommitted) return (await findOnServer(session, path)).path;
  throw new FixpointError(
    'bad_input',
    `${session.url} cannot see uncommitted work on this machine. Push it and name its branch ` +
      'with --head, or unset FIXPOINT_URL to review it here.',
  );
}
