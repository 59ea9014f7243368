import type { Role } from '@/server/domain/access/role';
import { FixpointError } from '@/server/domain/errors';
import type { App } from '@/server/services/app';
import { forgetAttemptsAt } from '@/server/store/accounts/sign-in-attempts';
import {
  adminIds,
  deleteUser,
  getUser,
  insertUser,
  replacePassword,
  updateRole,
  listUsers,
  type User,
} from '@/server/store/accounts/users';
import type { Store } from '@/server/store/database/database';

async function hashOf(password: string): Promise<string> {
  const { hashPassword } = await import('better-auth/crypto');
  return hashPassword(password);
}

async function requireAnotherAdmin(tx: Store, user: User): Promise<void> {
  const admins = await adminIds(tx);
  if (admins.length > 1 || !admins.includes(user.id)) return;
  throw new FixpointError(
    'conflict',
    `${user.email} is the last admin. Make someone else an admin first.`,
  );
}

export async function addUser(
  app: App,
  actor: string,
  { email, role, password }: { email: string; role: Role; password: string },
): Promise<void> {
  const passwordHash = await hashOf(password);
  if (!(await app.db.transaction((tx) => insertUser(tx, { email, role, passwordHash })))) {
    throw new FixpointError(
      'conflict',
      `${email} already has an account. Change its role or its password instead.`,
    );
  }
  // Its owner may have tried to sign in before it was made.
  await forgetAttemptsAt(app.db, email);
  app.log.info({ actor, email, role }, 'account added');
}

export async function setRole(
  app: App,
  actor: string,
  { email, role }: { email: string; role: Role },
): Promise<void> {
  await app.db.transaction(async (tx) => {
    const user = await getUser(tx, email);
    if (role !== 'admin') await requireAnotherAdmin(tx, user);
    await updateRole(tx, user.id, role);
  });
  app.log.info({ actor, email, role }, 'role changed');
}

export async function setPassword(
  app: App,
  actor: string,
  { email, password }: { email: string; password: string },
): Promise<void> {
  const hash = await hashOf(password);
  await app.db.transaction(async (tx) => {
    await replacePassword(tx, (await getUser(tx, email)).id, hash);
    await forgetAttemptsAt(tx, email);
  });
  app.log.info({ actor, email }, 'password reset');
}

export async function removeUser(app: App, actor: string, email: string): Promise<void> {
  await app.db.transaction(async (tx) => {
    const user = await getUser(tx, email);
    await requireAnotherAdmin(tx, user);
    await deleteUser(tx, user.id);
  });
  app.log.info({ actor, email }, 'account removed');
}

export function showUsers(app: App): Promise<User[]> {
  return listUsers(app.db);
}

export async function requireAnAdmin(app: App): Promise<void> {
  if ((await adminIds(app.db)).length > 0) return;
  throw new FixpointError(
    'bad_input',
    'Sign-in needs an admin account, and there is none. ' +
      'Make one with "fixpoint user add EMAIL --role admin", then start again.',
  );
}
