import type { HookEvent, HookStep } from '@/server/domain/agent-gate';
import { FixpointError } from '@/server/domain/errors';
import { fieldsOf, parseFields, textOf, type Fields } from '@/server/formats/loose-json';
import { dataFolder } from '@/server/platform/environment';
import { localAuthorization, readServerAddress } from '@/server/platform/server-address';

// Loading `fetch` or the tRPC client would take longer than all the rest of a quiet hook.
const { request } = process.getBuiltinModule('node:http');

function call(url: string, body?: object): Promise<Fields> {
  const headers = {
    'content-type': 'application/json',
    ...localAuthorization(dataFolder(process.env)),
  };
  const options = { method: body ? 'POST' : 'GET', headers };
  return new Promise((resolve, reject) => {
    const outgoing = request(url, options, (response) => {
      let text = '';
      response.setEncoding('utf8').on('error', reject);
      response.on('data', (chunk: string) => (text += chunk));
      response.on('end', () => resolve(parseFields(text) ?? {}));
    });
    outgoing.on('error', reject).end(body && JSON.stringify(body));
  });
}

/** The answer of the server that runs on the data folder; null where none does. */
export async function askServer(event: HookEvent): Promise<HookStep | null> {
  const address = readServerAddress(dataFolder(process.env));
  const health = address && (await call(`${address.url}/api/health`).catch(() => null));
  if (!address || health?.instance !== address.instance) return null;
  const { result, error } = await call(`${address.url}/api/trpc/gate.hook`, { event });
  if (result) return fieldsOf(result).data as HookStep;
  const message = textOf(fieldsOf(error).message) || `${address.url} refused the request.`;
  throw new FixpointError('unavailable', message);
}
