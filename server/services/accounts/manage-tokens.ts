import { randomBytes } from 'node:crypto';
import type { Caller } from '@/server/domain/access/account';
import { isAtLeast, lesserRole, type Role } from '@/server/domain/access/role';
import { FixpointError } from '@/server/domain/errors';
import { sha256 } from '@/server/platform/hash';
import type { App } from '@/server/services/app';
import {
  deleteToken,
  insertToken,
  listTokens,
  type ApiToken,
} from '@/server/store/accounts/api-tokens';
import { getUser } from '@/server/store/accounts/users';

interface TokenOrder {
  email: string;
  name: string;
  /** The owner's, if left out. */
  role?: Role;
}

/** An admin sees and revokes everyone's tokens, and others their own. */
function reachOf(caller: Caller): { userId?: string } {
  return caller.kind === 'local' || caller.role === 'admin' ? {} : { userId: caller.userId };
}

/** Returns the token, which nobody can read again: only its hash is kept. */
export async function createToken(app: App, caller: Caller, order: TokenOrder): Promise<string> {
  if (caller.kind === 'token') {
    throw new FixpointError(
      'forbidden',
      'A token cannot make another, which would outlive it. Sign in to the dashboard to make one.',
    );
  }
  const owner = await getUser(app.db, order.email);
  const { name, role = owner.role } = order;
  if (!isAtLeast(owner.role, role)) {
    throw new FixpointError(
      'forbidden',
      `A token can do no more than its owner, whose role is ${owner.role}. Choose that or less.`,
    );
  }
  const token = `fixpoint_${randomBytes(32).toString('hex')}`;
  if (!(await insertToken(app.db, { userId: owner.id, name, role, hash: sha256(token) }))) {
    throw new FixpointError(
      'conflict',
      `${owner.email} already has a token named ${name}. Revoke it, or choose another name.`,
    );
  }
  app.log.info({ actor: caller.actor, email: owner.email, name, role }, 'token created');
  return token;
}

/** `role` is what a token may do today, which its owner's role may hold below `grantedRole`. */
export async function showTokens(
  app: App,
  caller: Caller,
): Promise<(ApiToken & { grantedRole: Role })[]> {
  return (await listTokens(app.db, reachOf(caller))).map((token) => ({
    ...token,
    role: lesserRole(token.role, token.user.role),
    grantedRole: token.role,
  }));
}

export async function revokeToken(app: App, caller: Caller, id: string): Promise<void> {
  if (!(await deleteToken(app.db, { id, ...reachOf(caller) }))) {
    throw new FixpointError('not_found', `There is no token ${id}. It may be revoked already.`);
  }
  app.log.info({ actor: caller.actor, id }, 'token revoked');
}
