import { initTRPC, TRPCError, type TRPC_ERROR_CODE_KEY } from '@trpc/server';
import * as z from 'zod';
import type { Caller } from '@/server/domain/access/account';
import { FixpointError, type ErrorKind } from '@/server/domain/errors';
import { redactKeys } from '@/server/platform/environment';
import { storageProblem, type App } from '@/server/services/app';
import { authorise } from './access/authorise';
import { hideSecrets } from './access/hide-secrets';
import { describeIssues } from './inputs';
import type { Uploads } from './uploads/lift-reports';

export interface Context {
  app: App;
  caller: Caller;
  /** Who is asking, for the event log. */
  actor: string;
  /** The reports that were lifted out of the request. */
  uploads?: Uploads;
}

const CODES: Record<ErrorKind, TRPC_ERROR_CODE_KEY> = {
  bad_input: 'BAD_REQUEST',
  not_found: 'NOT_FOUND',
  conflict: 'CONFLICT',
  forbidden: 'FORBIDDEN',
  unavailable: 'SERVICE_UNAVAILABLE',
};

const t = initTRPC.context<Context>().create({
  // Never a stack trace, whatever NODE_ENV says.
  isDev: false,
  sse: {
    ping: { enabled: true, intervalMs: 10_000 },
    client: { reconnectAfterInactivityMs: 25_000 },
  },
});

function presentable(error: TRPCError, { app }: Context, path: string): TRPCError {
  const { cause, code } = error;
  if (cause instanceof FixpointError) {
    return new TRPCError({ code: CODES[cause.kind], message: redactKeys(cause.message, app.env) });
  }
  if (code === 'BAD_REQUEST' && cause instanceof z.ZodError) {
    return new TRPCError({ code, message: describeIssues(cause) });
  }
  if (code !== 'INTERNAL_SERVER_ERROR') return error;
  app.log.error({ path, err: cause }, 'request failed');
  const problem = storageProblem(app, error);
  if (problem) return new TRPCError({ code: CODES[problem.kind], message: problem.message });
  const gist = error.message.trim().split('\n').at(-1)?.replace(/\.$/, '');
  const message = `Unexpected error: ${gist}. The details are in fixpoint.log in the data folder.`;
  return new TRPCError({ code, message: redactKeys(message, app.env) });
}

export const { router } = t;

const mappingErrors = t.middleware(async ({ ctx, path, next }) => {
  const result = await next();
  if (!result.ok) throw presentable(result.error, ctx, path);
  return result;
});

const checkingAccess = t.middleware(async ({ ctx: { app, caller }, path, getRawInput, next }) => {
  if (caller.kind !== 'local') await authorise(app, caller, { path, getRawInput });
  const result = await next();
  if (!result.ok || caller.role === 'admin') return result;
  return { ...result, data: hideSecrets(result.data) };
});

export const procedure = t.procedure.use(mappingErrors).use(checkingAccess);
