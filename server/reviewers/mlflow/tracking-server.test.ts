import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { freePort } from '@/testing/mlflow-server';
import { exportedTrace, reviewTraces, type TraceReview } from '@/testing/traces';

type Route = (query: URLSearchParams) => object | number;

const SLOW = { name: 'answer', steps: [{ name: 'crm', ms: 6000 }] };
const TRACES = ['tr-1', 'tr-2', 'tr-3'].map((id) => exportedTrace(id, SLOW));
const SHOP = { experiment_id: '7', name: 'shop' };

const searchByTwos: Route = (query) => {
  const start = Number(query.get('page_token'));
  const traces = TRACES.slice(start, start + 2).map(({ info }) => info);
  return start === 0 ? { traces, next_page_token: '2' } : { traces };
};

const ROUTES: Record<string, Route> = {
  'get-by-name': (query) => (query.get('experiment_name') === 'shop' ? { experiment: SHOP } : 404),
  'experiments/get': (query) => (query.get('experiment_id') === '7' ? { experiment: SHOP } : 404),
  'experiments/search': () => ({ experiments: [SHOP] }),
  'traces/search': searchByTwos,
  batchGet: (query) => ({
    traces: TRACES.filter(({ info }) => query.getAll('trace_ids').includes(info.trace_id)),
  }),
};

async function scriptedServer(changes: Record<string, Route> = {}) {
  const credentials = new Set<string | undefined>();
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? '', 'http://localhost');
    const body = await text(request);
    credentials.add(request.headers.authorization);
    const routes = Object.entries({ ...ROUTES, ...changes });
    const route = routes.find(([ending]) => pathname.endsWith(ending))?.[1];
    const answer = route?.(body ? new URLSearchParams(JSON.parse(body)) : searchParams) ?? 404;
    if (typeof answer === 'number') response.writeHead(answer).end('<html>');
    else response.end(JSON.stringify(answer));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const review = ({ settings, ...rest }: TraceReview = {}) =>
    reviewTraces({ ...rest, settings: { tracking_uri: url, experiments: ['shop'], ...settings } });
  return { url, credentials, review };
}

const artifact: Route = (query) =>
  TRACES.find(({ info }) => info.trace_id === query.get('request_id'))?.data ?? 404;

test.each<[string, Record<string, Route>]>([
  ['a database store', {}],
  [
    'a batch so large that another process reads it',
    { batchGet: () => ({ traces: TRACES, padding: ' '.repeat(2e6) }) },
  ],
  ['a file store', { batchGet: () => 501, 'get-trace-artifact': artifact }],
  ['a store with a trace as an artifact', { batchGet: () => 500, 'get-trace-artifact': artifact }],
  [
    'an MLflow 2 server',
    {
      'traces/search': () => 404,
      '2.0/mlflow/traces': searchByTwos,
      batchGet: () => 404,
      'get-trace-artifact': artifact,
    },
  ],
])('reads every page and its spans from %s', async (_name, routes) => {
  const analysis = await (await scriptedServer(routes)).review();
  expect(analysis).toMatchObject({
    findings: [{ title: 'crm is slow', traces: ['tr-1', 'tr-2', 'tr-3'] }],
    warnings: [],
  });
});

test('a finding blocks only when it leads to a changed file', async () => {
  const { review } = await scriptedServer();
  const files = { 'crm.py': 'def crm():\n' };
  expect((await review({ changed: files }))?.findings[0]?.priority).toBe('P1');
  expect((await review({ unchanged: files }))?.findings[0]?.priority).toBe('P2');
});

test('tries a busy server again, and takes an experiment by id', async () => {
  let calls = 0;
  const { review } = await scriptedServer({
    'traces/search': (query) => (calls++ === 0 ? 503 : searchByTwos(query)),
  });
  expect((await review({ settings: { experiments: ['7'] } }))?.metrics.traces_analyzed).toBe(3);
});

test('warns of too many traces, of none, and of no named experiment', async () => {
  const full = await scriptedServer();
  const empty = await scriptedServer({ 'traces/search': () => ({}) });
  expect((await full.review({ settings: { max_traces: 2, experiments: [] } }))?.warnings).toEqual([
    'Every experiment on the server was read. Name yours in mlflow.experiments.',
    'There are more traces than mlflow.max_traces, so only the newest 2 were read. Raise it to read more.',
  ]);
  expect((await empty.review())?.warnings).toEqual([
    `${empty.url} has no traces from the last 168 hours. Check mlflow.experiments and mlflow.lookback_hours.`,
  ]);
});

test.each([
  [{}, undefined],
  [{ MLFLOW_TRACKING_TOKEN: 't' }, 'Bearer t'],
  [
    { MLFLOW_TRACKING_TOKEN: 't', MLFLOW_TRACKING_USERNAME: 'u', MLFLOW_TRACKING_PASSWORD: 'p' },
    `Basic ${btoa('u:p')}`,
  ],
])('takes the address and credentials %j from the environment', async (env, header) => {
  const { url, review, credentials } = await scriptedServer();
  await review({ env: { ...env, MLFLOW_TRACKING_URI: url }, settings: { tracking_uri: null } });
  expect([...credentials]).toEqual([header]);
});

test.each<[Record<string, Route>, TraceReview, string]>([
  [{ 'get-by-name': () => 401 }, {}, 'needs credentials (HTTP 401). Set MLFLOW_TRACKING_USERNAME'],
  [{ batchGet: () => 403 }, { env: { MLFLOW_TRACKING_TOKEN: 't' } }, 'refused the credentials'],
  [{ 'get-by-name': () => 302 }, {}, "answered with a redirect instead of MLflow's JSON"],
  [{ 'get-by-name': () => 200 }, {}, "answered with a page instead of MLflow's JSON"],
  [{ 'traces/search': () => 500 }, {}, 'answered HTTP 500'],
  [{ batchGet: () => 500, 'get-trace-artifact': () => 500 }, {}, 'answered HTTP 500'],
  [{ 'traces/search': () => 404 }, {}, "does not serve MLflow's tracing API"],
  [{ 'traces/search': () => ({ traces: [1] }) }, {}, 'Cannot read the answer of the MLflow server'],
  [
    {},
    { settings: { experiments: ['99'] } },
    'has no experiment "99". Set mlflow.experiments to one that it has: "shop".',
  ],
  [
    {},
    { settings: { tracking_uri: null }, env: { MLFLOW_TRACKING_URI: 'sqlite:///mlflow.db' } },
    'MLFLOW_TRACKING_URI is not an http or https address',
  ],
])('fails clearly %#', async (routes, options, message) => {
  await expect((await scriptedServer(routes)).review(options)).rejects.toThrow(message);
});

test('takes credentials from the address in the environment, and never shows them', async () => {
  const { url, review, credentials } = await scriptedServer({ 'traces/search': () => 403 });
  const env = { MLFLOW_TRACKING_URI: url.replace('//', '//ci:a%40b@') };
  await expect(review({ env, settings: { tracking_uri: null } })).rejects.toThrow(
    `The MLflow server at ${url} refused the credentials`,
  );
  expect([...credentials]).toEqual([`Basic ${btoa('ci:a@b')}`]);
});

test('refuses credentials in the setting', async () => {
  const { url, review } = await scriptedServer();
  const settings = { tracking_uri: url.replace('//', '//ci:word@') };
  await expect(review({ settings })).rejects.toThrow('mlflow.tracking_uri holds credentials');
});

test('names a server that cannot be reached', async () => {
  const url = `http://127.0.0.1:${await freePort()}`;
  await expect(reviewTraces({ settings: { tracking_uri: url } })).rejects.toThrow(
    `Cannot reach the MLflow server at ${url} (connect ECONNREFUSED`,
  );
});
