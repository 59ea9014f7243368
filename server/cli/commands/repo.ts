import { confirm } from '@/server/cli/input/ask-yes-or-no';
import { EXIT } from '@/server/cli/exit-status';
import { asSource, findKnown, placeOf } from '@/server/cli/input/name-repository';
import { withSession } from '@/server/cli/session/open-session';
import { print, printJson, tell } from '@/server/cli/output';
import type { JsonOption } from '@/server/cli/report/print-run';
import type { Removal } from '@/server/domain/repositories/removal';

interface YesOption {
  yes?: boolean;
}

function printRemoval(heading: string, { goes, warnings, stays }: Removal): void {
  print([heading, ...goes.map((line) => `  - ${line}`), ...warnings, stays].join('\n'));
}

export async function list({ json }: JsonOption): Promise<number> {
  const all = await withSession(({ api }) => api.repositories.list.query());
  const width = Math.max(0, ...all.map(({ name }) => name.length));
  if (json) {
    printJson(
      all.map(({ id, name, path, cloneUrl, isMissing, createdAt }) => ({
        id,
        name,
        path,
        clone_url: cloneUrl,
        missing: isMissing,
        added_at: createdAt,
      })),
    );
  } else if (all.length === 0) tell('There are no repositories. "fixpoint review" adds one.');
  else {
    for (const known of all) {
      const note = known.isMissing ? '  (folder missing)' : '';
      print(`${known.id}  ${known.name.padEnd(width)}  ${placeOf(known)}${note}`);
    }
  }
  return EXIT.complete;
}

export function rename(repo: string, name: string): Promise<number> {
  return withSession(async (session) => {
    const known = await findKnown(session, repo);
    const renamed = await session.api.repositories.rename.mutate({ repositoryId: known.id, name });
    print(`Renamed ${known.name} to ${renamed.name}.`);
    return EXIT.complete;
  });
}

export function move(repo: string, place: string, options: YesOption): Promise<number> {
  return withSession(async (session) => {
    const known = await findKnown(session, repo);
    const order = { repositoryId: known.id, source: asSource(session, place) };
    let moved = await session.api.repositories.move.mutate(order);
    while (moved.outcome === 'taken') {
      const { twin, removal } = moved;
      const heading = `${placeOf(twin)} is a second repository here, called ${twin.name}. Replacing it deletes:`;
      printRemoval(heading, removal);
      if (!(await confirm('Replace it?', options))) return EXIT.unfinished;
      moved = await session.api.repositories.move.mutate({ ...order, replaces: twin.id });
    }
    print(`${known.name} is now at ${placeOf(moved.repository)}, with its runs and settings.`);
    return EXIT.complete;
  });
}

export function remove(repo: string, options: YesOption): Promise<number> {
  return withSession(async (session) => {
    const { repositories } = session.api;
    const { id: repositoryId, name } = await findKnown(session, repo);
    printRemoval(`Removing ${name} deletes:`, await repositories.removal.query({ repositoryId }));
    if (!(await confirm('This cannot be undone. Remove it?', options))) return EXIT.unfinished;
    await repositories.remove.mutate({ repositoryId });
    print(`Removed ${name}.`);
    return EXIT.complete;
  });
}
