import { realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import { FixpointError } from '@/server/domain/errors';
import { isCloneUrl, plainUrl } from '@/server/git/clones/clone-url';
import { askYesOrNo } from './ask-yes-or-no';
import { tell } from '@/server/cli/output';
import type { Session } from '@/server/cli/session/session';

interface Known {
  id: string;
  name: string;
  path: string;
  cloneUrl: string | null;
}

export function placeOf({ cloneUrl, path }: Known): string {
  return cloneUrl ?? path;
}

/** This machine's folders mean nothing to a server elsewhere, so there a path is one of its own. */
export function asSource({ sharesFiles }: Session, place: string): string {
  return sharesFiles && !isCloneUrl(place) ? resolve(place) : place;
}

async function matching(session: Session, all: Known[], name: string): Promise<Known[]> {
  const source = asSource(session, name);
  const real = session.sharesFiles ? await realpath(source).catch(() => source) : source;
  const exact = all.filter(
    (known) => [known.id, known.name, known.cloneUrl].includes(name) || known.path === real,
  );
  if (exact.length > 0) return exact;
  return all.filter(({ cloneUrl }) => cloneUrl && plainUrl(cloneUrl) === plainUrl(name));
}

/** A repository that has been added, by its id, name, path or clone URL. */
export async function findKnown(session: Session, name: string): Promise<Known> {
  const all = await session.api.repositories.list.query();
  const found = await matching(session, all, name);
  if (found[0] && found.length === 1) return found[0];
  const choices = (found.length > 0 ? found : all).map(
    (known) => `\n  ${known.name}  ${placeOf(known)}`,
  );
  const holder = session.sharesFiles ? 'Fixpoint' : session.url;
  const problem = `${holder} has ${found.length > 0 ? 'more than one' : 'no'} repository named "${name}".`;
  const remedy =
    all.length > 0
      ? `Give the name, path or clone URL of one of these:${choices.join('')}`
      : 'It has none yet: an admin adds them in the dashboard.';
  throw new FixpointError('bad_input', `${problem} ${remedy}`);
}

/** Before a folder is added: if a repository has moved there, a person at a terminal may relink it. */
async function offerRelink({ api }: Session, source: string): Promise<void> {
  if (!process.stdin.isTTY) return;
  const moved = await api.repositories.recognise.query({ source });
  if (!moved) return;
  tell(`This looks like ${moved.name}, which is no longer at ${moved.path}.`);
  if (await askYesOrNo('Relink it, with its runs, settings and decisions?'))
    await api.repositories.move.mutate({ repositoryId: moved.id, source });
}

export async function repositoryIdOf(session: Session, path: string): Promise<string> {
  if (!session.sharesFiles) return (await findKnown(session, path)).id;
  const source = asSource(session, path);
  await offerRelink(session, source);
  return (await session.api.repositories.add.mutate({ source })).repository.id;
}

export async function sourceToReview(
  session: Session,
  path: string,
  { uncommitted }: { uncommitted?: boolean },
): Promise<string> {
  if (session.sharesFiles) {
    const source = asSource(session, path);
    await offerRelink(session, source);
    return source;
  }
  if (!uncommitted) return (await findKnown(session, path)).path;
  throw new FixpointError(
    'bad_input',
    `${session.url} cannot see uncommitted work on this machine. Push it and name its branch ` +
      'with --head, or unset FIXPOINT_URL to review it here.',
  );
}
