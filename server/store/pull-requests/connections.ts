import * as z from 'zod';
import { FORGE_KINDS, type Project } from '@/server/domain/pull-requests/pull-request';
import type { Store } from '@/server/store/database/database';
import type { ForgeConnection as Row } from '@/server/store/generated/client';

export type Connection = Omit<Row, keyof Project> & { project: Project };

function toConnection({ kind, site, path, ...row }: Row): Connection {
  return { ...row, project: { kind: z.enum(FORGE_KINDS).parse(kind), site, path } };
}

export async function listConnections(store: Store): Promise<Connection[]> {
  return (await store.sql.forgeConnection.findMany()).map(toConnection);
}

export async function connectionOf(store: Store, repositoryId: string): Promise<Connection | null> {
  const row = await store.sql.forgeConnection.findUnique({ where: { repositoryId } });
  return row && toConnection(row);
}

/** Forges take a project's name in any case. */
export async function connectionTo(store: Store, project: Project): Promise<Connection | null> {
  const rows = await store.sql.forgeConnection.findMany({ where: { site: project.site } });
  const row = rows.find(({ path }) => path.toLowerCase() === project.path.toLowerCase());
  return row ? toConnection(row) : null;
}

export async function insertConnection(
  tx: Store,
  { project, ...rest }: Pick<Connection, 'repositoryId' | 'project' | 'account' | 'actor'>,
): Promise<void> {
  await tx.sql.forgeConnection.create({ data: { ...rest, ...project, polledAt: new Date() } });
}

export async function notePoll(
  store: Store,
  repositoryId: string,
  data: Partial<Pick<Connection, 'polledAt' | 'pausedUntil' | 'problem'>>,
): Promise<void> {
  await store.sql.forgeConnection.updateMany({ where: { repositoryId }, data });
}

export async function deleteConnection(tx: Store, repositoryId: string): Promise<void> {
  await tx.sql.forgeConnection.deleteMany({ where: { repositoryId } });
  await tx.sql.pullRequest.updateMany({ where: { repositoryId }, data: { posts: false } });
}
