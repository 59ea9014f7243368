import type { IncomingMessage, ServerResponse } from 'node:http';
import { isHealthy, type App } from '@/server/services/app';
import { admit, AUTH_PREFIX, FORGE_PREFIX, type Door } from './access/door';
import { pathOf } from './access/refuse';
import { answerForge } from './answer-forge';
import { answerProcedure, TRPC_PREFIX } from './answer-procedure';
import { DOWNLOAD_PREFIX, sendDownload } from './send-download';
import { sendJson } from './send-json';

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

interface Site {
  instance: string;
  door: Door;
  pages: Handler;
}

/**
 * The API is served beside Next, not through it, so that requests and the runner share one
 * database connection and no server code is bundled twice.
 */
export function createHandler(app: App, site: Site): Handler {
  return async (req, res) => {
    const admitted = await admit(site.door, req, res);
    if (!admitted) return;
    const { caller } = admitted;
    const path = pathOf(req);
    if (path === '/api/health') {
      const ready = await isHealthy(app);
      const status = ready ? 'ok' : 'database unreachable';
      return sendJson(res, ready ? 200 : 503, { status, instance: site.instance });
    }
    if (path.startsWith(FORGE_PREFIX)) return answerForge(app, req, res);
    if (path.startsWith(AUTH_PREFIX)) return site.door.answer(req, res, caller);
    if (caller && path.startsWith(TRPC_PREFIX)) {
      return answerProcedure({ app, caller }, req, res);
    }
    if (path.startsWith(DOWNLOAD_PREFIX)) return sendDownload(app, path, res);
    if (path === '/metrics') return (await import('./send-metrics')).sendMetrics(app, res);
    return site.pages(req, res);
  };
}
