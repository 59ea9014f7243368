import { timingSafeEqual } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { fromNodeHeaders } from 'better-auth/node';
import { localCaller } from '@/server/api/local-context';
import type { AccountCaller } from '@/server/domain/access/account';
import { sha256 } from '@/server/platform/hash';
import {
  callerOfSession,
  callerOfToken,
  stillHolds,
} from '@/server/services/accounts/identify-caller';
import { requireAnAdmin } from '@/server/services/accounts/manage-users';
import type { App } from '@/server/services/app';
import { authRoutes, passCookies } from './auth-routes';
import { createAuth } from './create-auth';
import type { Door } from './door';

const RECHECK_MS = 1000;

function isSameSecret(a: string, b: string): boolean {
  return timingSafeEqual(Buffer.from(sha256(a)), Buffer.from(sha256(b)));
}

/** A stream outlives the check that let it in. This asks the database, which all servers share. */
function endWithAccess(app: App, caller: AccountCaller, response: ServerResponse): void {
  if (response.closed) return;
  const recheck = async (): Promise<void> => {
    if (!response.headersSent) return;
    if (!(await stillHolds(app, caller).catch(() => false))) response.destroy();
  };
  const timer = setInterval(() => void recheck(), RECHECK_MS).unref();
  response.once('close', () => clearInterval(timer));
}

/** `localSecret` lets in the commands and hooks of whoever can read the data folder. */
export async function signInDoor(
  app: App,
  { publicUrl, localSecret }: { publicUrl: string; localSecret: string },
): Promise<Door> {
  await requireAnAdmin(app);
  const auth = createAuth(app, publicUrl);

  async function callerOfCookie(
    headers: Headers,
    response: ServerResponse,
  ): Promise<AccountCaller | null> {
    const found = await auth.api.getSession({ headers, returnHeaders: true });
    passCookies(found.headers, response);
    return found.response && callerOfSession(app, found.response.session.id);
  }

  return {
    async identify({ headers }, response) {
      const token = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
      if (token && isSameSecret(token, localSecret)) return localCaller();
      const caller = token
        ? await callerOfToken(app, token)
        : await callerOfCookie(fromNodeHeaders(headers), response);
      if (caller) endWithAccess(app, caller, response);
      return caller;
    },
    answer: authRoutes(app, auth),
  };
}
