import { randomBytes } from 'node:crypto';
import { afterAll, beforeAll } from 'vitest';
import { signInDoor } from '@/server/api/access/sign-in-door';
import { createHandler } from '@/server/api/http-handler';
import { listen, type Listener } from '@/server/api/listen';
import { localCaller } from '@/server/api/local-context';
import { serverClient } from '@/server/cli/session/server-client';
import type { Role } from '@/server/domain/access/role';
import { createToken } from '@/server/services/accounts/manage-tokens';
import { addUser } from '@/server/services/accounts/manage-users';
import { useApp } from './app';

export const PUBLIC_URL = 'https://fixpoint.example';
export const PASSWORD = randomBytes(12).toString('hex');

export type Credentials = Record<string, string>;

export function bearer(token: string): Credentials {
  return { authorization: `Bearer ${token}` };
}

export function cookiesOf(response: Response): Credentials {
  const pairs = response.headers.getSetCookie().map((cookie) => cookie.split(';')[0]);
  return { cookie: pairs.join('; ') };
}

/** The real HTTP server on loopback, with sign-in on and one admin. A word stands for each page. */
export function useSharedServer() {
  const app = useApp();
  const localSecret = randomBytes(32).toString('hex');
  const listener = {} as Listener;

  beforeAll(async () => {
    await addUser(app, 'test', { email: 'first@example.com', role: 'admin', password: PASSWORD });
    const door = await signInDoor(app, { publicUrl: PUBLIC_URL, localSecret });
    Object.assign(listener, await listen('127.0.0.1', 0, PUBLIC_URL));
    listener.serve(
      createHandler(app, { instance: 'test', door, pages: async (_, res) => void res.end('page') }),
      console.error,
    );
  });
  afterAll(() => listener.close());

  const get = (path: string, headers: Credentials = {}) =>
    fetch(listener.url + path, { headers, redirect: 'manual' });

  const post = (path: string, body: unknown, headers: Credentials = {}) =>
    fetch(listener.url + path, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify(body),
      redirect: 'manual',
    });

  const signIn = (email: string, password = PASSWORD, headers: Credentials = {}) =>
    post('/api/auth/sign-in', { email, password }, headers);

  const api = (headers: Credentials) =>
    serverClient({ url: listener.url, headers, ifLost: 'Lost' });

  /** A new account, with a session and a token. */
  async function account(name: string, role: Role) {
    const email = `${name}@example.com`;
    await addUser(app, 'test', { email, role, password: PASSWORD });
    const token = bearer(await createToken(app, localCaller(), { email, name: 'ci' }));
    return { email, token, session: cookiesOf(await signIn(email)) };
  }

  return {
    app,
    local: bearer(localSecret),
    url: () => listener.url,
    get,
    post,
    signIn,
    api,
    account,
  };
}
