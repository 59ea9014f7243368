import type { IncomingMessage, ServerResponse } from 'node:http';
import { TRPCError } from '@trpc/server';
import { isAPIError } from 'better-auth/api';
import { fromNodeHeaders } from 'better-auth/node';
import * as z from 'zod';
import { isLoopback } from '@/server/api/guard';
import { sendJson } from '@/server/api/send-json';
import { emailSchema, passwordSchema, type Caller } from '@/server/domain/access/account';
import { count } from '@/server/domain/words';
import { attemptSucceeded, beginAttempt } from '@/server/services/accounts/attempt-limit';
import type { App } from '@/server/services/app';
import type { Auth } from './create-auth';
import type { Door } from './door';
import { pathOf, refuse } from './refuse';
import { largestRequest, tooLarge } from './request-size';

async function readText(request: IncomingMessage): Promise<string> {
  const largest = largestRequest(null);
  let body = Buffer.alloc(0);
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    body = Buffer.concat([body, chunk as Buffer]);
    if (body.length > largest) {
      throw new TRPCError({ code: 'PAYLOAD_TOO_LARGE', message: tooLarge(largest) });
    }
  }
  return body.toString();
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message quotes the text, which holds a password.
    throw new TRPCError({ code: 'BAD_REQUEST', message: 'The request is not JSON.' });
  }
}

async function readSmallJson<T>(request: IncomingMessage, schema: z.ZodType<T>): Promise<T> {
  const { data, error } = schema.safeParse(parseJson(await readText(request)));
  if (!error) return data;
  const message = error.issues.map((issue) => issue.message).join(' ');
  throw new TRPCError({ code: 'BAD_REQUEST', message });
}

interface Call {
  app: App;
  auth: Auth;
  request: IncomingMessage;
  caller: Caller | null;
}

/** Of the library's answer only the cookies go out: its body repeats the session's token. */
type Answer = Promise<{ headers: Headers }>;

/** Behind a proxy on this machine, the address that the proxy added. Nobody else is believed. */
function addressOf({ socket, headers }: IncomingMessage): string {
  const peer = socket.remoteAddress?.replace(/^::ffff:/, '') ?? '';
  const forwarded = String(headers['x-forwarded-for'] ?? '').split(',');
  return (isLoopback(peer) && forwarded.at(-1)?.trim()) || peer;
}

async function tryPassword(
  { app, request }: Call,
  guess: { email: string; ifWrong: string; check: () => Answer },
): Answer {
  const attempt = { email: guess.email, address: addressOf(request) };
  const seconds = await beginAttempt(app, attempt);
  if (seconds > 0) {
    const message = `Too many attempts. Try again in ${count(Math.ceil(seconds / 60), 'minute')}.`;
    throw new TRPCError({ code: 'TOO_MANY_REQUESTS', message });
  }
  try {
    const answer = await guess.check();
    await attemptSucceeded(app, attempt);
    return answer;
  } catch (error) {
    if (!isAPIError(error) || error.statusCode >= 500) throw error;
    app.log.warn(attempt, 'wrong password');
    throw new TRPCError({ code: 'UNAUTHORIZED', message: guess.ifWrong });
  }
}

function optionsFor({ request }: Call): { headers: Headers; returnHeaders: true } {
  return { headers: fromNodeHeaders(request.headers), returnHeaders: true };
}

async function signIn(call: Call): Answer {
  const schema = z.object({ email: emailSchema, password: z.string() });
  const body = await readSmallJson(call.request, schema);
  const answer = await tryPassword(call, {
    email: body.email,
    ifWrong: 'The email or the password is wrong.',
    check: () => call.auth.api.signInEmail({ body, ...optionsFor(call) }),
  });
  call.app.log.info({ actor: body.email }, 'signed in');
  return answer;
}

async function changePassword(call: Call): Answer {
  if (call.caller?.kind !== 'session') {
    throw new TRPCError({ code: 'FORBIDDEN', message: 'Sign in to change your password.' });
  }
  const schema = z.object({ currentPassword: z.string(), newPassword: passwordSchema });
  const body = { ...(await readSmallJson(call.request, schema)), revokeOtherSessions: true };
  const answer = await tryPassword(call, {
    email: call.caller.email,
    ifWrong: 'The current password is wrong.',
    check: () => call.auth.api.changePassword({ body, ...optionsFor(call) }),
  });
  call.app.log.info({ actor: call.caller.actor }, 'password changed');
  return answer;
}

const ROUTES = new Map<string, (call: Call) => Answer>([
  ['/api/auth/sign-in', signIn],
  ['/api/auth/change-password', changePassword],
  ['/api/auth/sign-out', (call) => call.auth.api.signOut(optionsFor(call))],
]);

export function passCookies(from: Headers, response: ServerResponse): void {
  const cookies = from.getSetCookie();
  if (cookies.length > 0) response.setHeader('set-cookie', cookies);
}

export function authRoutes(app: App, auth: Auth): Door['answer'] {
  return async (request, response, caller) => {
    const route = request.method === 'POST' && ROUTES.get(pathOf(request));
    if (!route) return refuse(response, 'NOT_FOUND', 'There is no such route.');
    try {
      passCookies((await route({ app, auth, request, caller })).headers, response);
      sendJson(response, 200, {});
    } catch (error) {
      if (!(error instanceof TRPCError)) throw error;
      refuse(response, error.code, error.message);
    }
  };
}
