import { setTimeout as sleep } from 'node:timers/promises';
import { FixpointError, messageOf } from '@/server/domain/errors';
import { fieldsOf, isFields, type Fields } from '@/server/formats/loose-json';
import { maskSecrets } from '@/server/formats/secrets';
import { textOf } from '@/server/formats/traces/json-values';
import { unwrapJson } from '@/server/formats/traces/split-json';
import type { TrackingServer } from './tracking-server';

export interface Connection extends TrackingServer {
  signal: AbortSignal;
}

interface Answer {
  status: number;
  body: Uint8Array;
}

const TIMEOUT_SECONDS = 60;
const RETRY_DELAYS_MS = [250, 1000];
const LONGEST_REASON = 300;
const BUSY = [429, 502, 503, 504];
const ABSENT = [404, 405, 501];

export function jsonIn(body: Uint8Array): unknown {
  return unwrapJson(new TextDecoder().decode(body));
}

function reasonOf(error: unknown): string {
  if (!(error instanceof TypeError)) return messageOf(error);
  // Without a cause, fetch refused our own request, and its message would quote the header.
  return error.cause ? messageOf(error.cause) : 'the credentials cannot be sent in a header';
}

async function send(server: Connection, path: string, body?: Fields): Promise<Answer> {
  const timeout = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
  try {
    const response = await fetch(server.url + path, {
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
      headers: { ...server.headers, ...(body && { 'content-type': 'application/json' }) },
      redirect: 'manual',
      signal: AbortSignal.any([server.signal, timeout]),
    });
    return { status: response.status, body: new Uint8Array(await response.arrayBuffer()) };
  } catch (error) {
    server.signal.throwIfAborted();
    const reason = timeout.aborted ? `no answer in ${TIMEOUT_SECONDS} seconds` : reasonOf(error);
    throw new FixpointError(
      'unavailable',
      `Cannot reach the MLflow server at ${server.url} (${reason}). ` +
        'Check that it is running, and that mlflow.tracking_uri is right.',
    );
  }
}

async function failure(server: Connection, { status, body }: Answer): Promise<FixpointError> {
  const name = `The MLflow server at ${server.url}`;
  if (status === 401 || status === 403) {
    const fault = server.headers.authorization ? 'refused the credentials' : 'needs credentials';
    return new FixpointError(
      'bad_input',
      `${name} ${fault} (HTTP ${status}). Set MLFLOW_TRACKING_USERNAME and ` +
        'MLFLOW_TRACKING_PASSWORD, or MLFLOW_TRACKING_TOKEN, where Fixpoint runs.',
    );
  }
  if (status < 400) {
    return new FixpointError(
      'bad_input',
      `${name} answered with a ${status < 300 ? 'page' : 'redirect'} instead of MLflow's JSON. ` +
        'Set mlflow.tracking_uri to its final address, and give credentials if it has a sign-in.',
    );
  }
  const said = await maskSecrets(textOf(fieldsOf(jsonIn(body)).message) ?? 'no reason given');
  return new FixpointError(
    'unavailable',
    `${name} answered HTTP ${status} (${said.slice(0, LONGEST_REASON)}). See its log.`,
  );
}

async function sendPatiently(server: Connection, path: string, body?: Fields): Promise<Answer> {
  let answer = await send(server, path, body);
  for (const delay of RETRY_DELAYS_MS) {
    if (!BUSY.includes(answer.status)) break;
    await sleep(delay, undefined, { signal: server.signal });
    answer = await send(server, path, body);
  }
  return answer;
}

/** A GET, or with a body a POST. Null when the server has no such thing, or no such endpoint. */
export async function request(
  server: Connection,
  path: string,
  body?: Fields,
): Promise<Fields | null> {
  const answer = await sendPatiently(server, path, body);
  if (ABSENT.includes(answer.status)) return null;
  const json = answer.status === 200 && jsonIn(answer.body);
  if (isFields(json)) return json;
  throw await failure(server, answer);
}

/** The unread body of something that can be had in another way, so a server's error is null too. */
export async function tryRequest(server: Connection, path: string): Promise<Uint8Array | null> {
  const answer = await sendPatiently(server, path);
  if (answer.status === 200) return answer.body;
  if (answer.status === 500 || ABSENT.includes(answer.status)) return null;
  throw await failure(server, answer);
}

export function notMlflow(server: Connection): FixpointError {
  return new FixpointError(
    'bad_input',
    `${server.url} does not serve MLflow's tracing API. ` +
      'Set mlflow.tracking_uri to the root of a tracking server that stores traces.',
  );
}
