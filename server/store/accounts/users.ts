import { randomUUID } from 'node:crypto';
import type { Role } from '@/server/domain/access/role';
import { FixpointError } from '@/server/domain/errors';
import type { Store } from '@/server/store/database/database';

export interface User {
  id: string;
  email: string;
  role: Role;
  createdAt: Date;
}

export const USER_FIELDS = { id: true, email: true, role: true, createdAt: true } as const;

/** better-auth's name for signing in by password. */
const PASSWORD_PROVIDER = 'credential';

export function listUsers(store: Store): Promise<User[]> {
  return store.sql.user.findMany({ select: USER_FIELDS, orderBy: { email: 'asc' } });
}

export async function getUser(store: Store, email: string): Promise<User> {
  const user = await store.sql.user.findUnique({ where: { email }, select: USER_FIELDS });
  if (user) return user;
  throw new FixpointError(
    'not_found',
    `There is no account for ${email}. "fixpoint user list" shows those there are.`,
  );
}

/** False if the email is taken. */
export async function insertUser(
  tx: Store,
  { email, role, passwordHash }: { email: string; role: Role; passwordHash: string },
): Promise<boolean> {
  const id = randomUUID();
  const data = { id, email, name: email, role };
  const { count } = await tx.sql.user.createMany({ data, skipDuplicates: true });
  if (count === 0) return false;
  await tx.sql.account.create({
    data: { userId: id, accountId: id, providerId: PASSWORD_PROVIDER, password: passwordHash },
  });
  return true;
}

/** In a transaction the rows stay locked, so that two admins cannot remove each other at once. */
export async function adminIds(store: Store): Promise<string[]> {
  const rows = await store.sql.$queryRaw<{ id: string }[]>`
    SELECT id FROM "User" WHERE role = 'admin' ORDER BY id FOR NO KEY UPDATE`;
  return rows.map(({ id }) => id);
}

export async function updateRole(tx: Store, id: string, role: Role): Promise<void> {
  await tx.sql.user.update({ where: { id }, data: { role } });
}

/** Also signs the user out everywhere. */
export async function replacePassword(tx: Store, userId: string, hash: string): Promise<void> {
  const where = { userId, providerId: PASSWORD_PROVIDER };
  await tx.sql.account.updateMany({ where, data: { password: hash } });
  await tx.sql.session.deleteMany({ where: { userId } });
}

/** Takes their sessions and tokens with them. */
export async function deleteUser(tx: Store, id: string): Promise<void> {
  await tx.sql.user.delete({ where: { id } });
}

/** Null once the session has ended. */
export function userOfSession(store: Store, sessionId: string): Promise<User | null> {
  const where = { sessions: { some: { id: sessionId, expiresAt: { gt: new Date() } } } };
  return store.sql.user.findFirst({ where, select: USER_FIELDS });
}
