import type { IncomingMessage, ServerResponse } from 'node:http';
import { nodeHTTPRequestHandler } from '@trpc/server/adapters/node-http';
import type { Caller } from '@/server/domain/access/account';
import { FixpointError } from '@/server/domain/errors';
import type { App } from '@/server/services/app';
import { pathOf, refuse } from './access/refuse';
import { largestRequest, tooLarge } from './access/request-size';
import { appRouter } from './router';
import { liftReports, TAKE_REPORTS, type Uploads } from './uploads/lift-reports';

export const TRPC_PREFIX = '/api/trpc/';

class TooLarge extends Error {}

/** A request that is sent in chunks names no length for the door to check. */
async function* textUpTo(largest: number, request: IncomingMessage): AsyncGenerator<string> {
  let bytes = 0;
  for await (const chunk of request.setEncoding('utf8') as AsyncIterable<string>) {
    bytes += Buffer.byteLength(chunk);
    if (bytes > largest) throw new TooLarge();
    yield chunk;
  }
}

export async function answerProcedure(
  { app, caller }: { app: App; caller: Caller },
  req: IncomingMessage,
  res: ServerResponse,
): Promise<void> {
  const path = pathOf(req).slice(TRPC_PREFIX.length);
  const maxBodySize = largestRequest(caller);
  let uploads: Uploads | undefined;
  if (req.method === 'POST' && TAKE_REPORTS.has(path)) {
    try {
      const lifted = await liftReports(textUpTo(maxBodySize, req));
      uploads = lifted.uploads;
      Object.assign(req, { body: lifted.body });
    } catch (error) {
      if (error instanceof TooLarge) return refuse(res, 'PAYLOAD_TOO_LARGE', tooLarge(maxBodySize));
      if (error instanceof FixpointError) return refuse(res, 'BAD_REQUEST', error.message);
      throw error;
    }
  }
  return nodeHTTPRequestHandler({
    router: appRouter,
    req,
    res,
    path,
    createContext: () => ({ app, caller, actor: caller.actor, uploads }),
    maxBodySize,
    allowMethodOverride: true,
  });
}
