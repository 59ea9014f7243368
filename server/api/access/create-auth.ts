import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { prismaAdapter } from 'better-auth/adapters/prisma';
import { betterAuth } from 'better-auth/minimal';
import type { Auth, BetterAuthOptions } from 'better-auth/types';
import { PASSWORD_LENGTH } from '@/server/domain/access/account';
import { FixpointError } from '@/server/domain/errors';
import type { App } from '@/server/services/app';

export type { Auth };

const SHORTEST_SECRET = 32;

/** Signs cookies. It is kept out of the database, so that a copy of that signs nobody in. */
function cookieSecret(app: App): string {
  const file = join(app.home, 'auth-secret');
  const given = app.env.FIXPOINT_AUTH_SECRET;
  if (!given && !existsSync(file)) {
    writeFileSync(file, randomBytes(32).toString('hex'), { mode: 0o600, flush: true });
  }
  const secret = given || readFileSync(file, 'utf8');
  if (secret.length >= SHORTEST_SECRET) return secret;
  const remedy = given
    ? `Set FIXPOINT_AUTH_SECRET to at least ${SHORTEST_SECRET} random characters.`
    : `Delete ${file}, and a new one is made.`;
  throw new FixpointError('bad_input', `The secret that signs cookies is too short. ${remedy}`);
}

/** Its own HTTP routes are never served: auth-routes.ts calls the few functions that we use. */
export function createAuth(app: App, publicUrl: string): Auth {
  return betterAuth<BetterAuthOptions>({
    baseURL: publicUrl,
    secret: cookieSecret(app),
    database: prismaAdapter(app.db.sql, { provider: 'postgresql' }),
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: PASSWORD_LENGTH.least,
      maxPasswordLength: PASSWORD_LENGTH.most,
    },
    advanced: { cookiePrefix: 'fixpoint', useSecureCookies: publicUrl.startsWith('https:') },
    telemetry: { enabled: false },
    // Only the message: the details that come with it may hold a session's token.
    logger: { level: 'error', log: (_level, message) => app.log.error(message) },
  });
}
