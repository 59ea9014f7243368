import type { AccountCaller } from '@/server/domain/access/account';
import { lesserRole } from '@/server/domain/access/role';
import { sha256 } from '@/server/platform/hash';
import type { App } from '@/server/services/app';
import { findToken, markTokenUsed, type ApiToken } from '@/server/store/accounts/api-tokens';
import { userOfSession } from '@/server/store/accounts/users';

const LAST_USE_PRECISION_MS = 60_000;

function callerOf({ id, name, role, user }: ApiToken): AccountCaller {
  return {
    kind: 'token',
    credentialId: id,
    userId: user.id,
    email: user.email,
    role: lesserRole(role, user.role),
    actor: `${user.email} (token ${name})`,
  };
}

export async function callerOfToken(app: App, text: string): Promise<AccountCaller | null> {
  const token = await findToken(app.db, { hash: sha256(text) });
  if (!token) return null;
  const idleMs = Date.now() - (token.lastUsedAt?.getTime() ?? 0);
  if (idleMs > LAST_USE_PRECISION_MS) await markTokenUsed(app.db, token.id);
  return callerOf(token);
}

export async function callerOfSession(app: App, id: string): Promise<AccountCaller | null> {
  const user = await userOfSession(app.db, id);
  if (!user) return null;
  const { email, role } = user;
  return { kind: 'session', credentialId: id, userId: user.id, email, role, actor: email };
}

/** False once the session or token has ended, or no longer has the role that it came in with. */
export async function stillHolds(app: App, caller: AccountCaller): Promise<boolean> {
  const id = caller.credentialId;
  if (caller.kind === 'session') return (await callerOfSession(app, id))?.role === caller.role;
  const token = await findToken(app.db, { id });
  return token !== null && callerOf(token).role === caller.role;
}
