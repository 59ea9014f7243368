import { signInDoor } from '@/server/api/access/sign-in-door';
import { createHandler } from '@/server/api/http-handler';
import { listen } from '@/server/api/listen';
import { RUNS, TOKEN } from '@/testing/released/names';
import { openReleased } from '@/testing/released/open-released';
import { ACCOUNT } from '@/testing/released/recording';
import { pagePaths } from '@/testing/routes';
import { bearer, cookiesOf, PUBLIC_URL, type Credentials } from '@/testing/shared-server';
import { shapeOfValues, type Fields } from './shape';

const DOWNLOADS = ['test.md', 'value.md', 'mlflow.md', 'reviews.zip', 'findings.sarif'];
const PATCHES = ['fix.patch', 'attempt-1.patch'];
const GETS = [
  '/api/health',
  '/api/trpc/runs.waiting',
  '/metrics',
  ...[...DOWNLOADS, ...PATCHES].map((name) => `/api/download/[run]/${name}`),
];

async function describe(response: Response): Promise<Fields> {
  const type = response.headers.get('content-type')?.split(';')[0] ?? '';
  const head = { status: String(response.status), type: JSON.stringify(type) };
  const text = await response.text();
  if (type === 'application/json') return { ...head, body: shapeOfValues([JSON.parse(text)]) };
  const metrics = [...text.matchAll(/^# TYPE (fixpoint_\w+) (\w+)/gm)];
  return { ...head, ...Object.fromEntries(metrics.map(([, name, kind]) => [name, `"${kind}"`])) };
}

async function askEveryRoute(url: string) {
  const routes: Fields = {};
  for (const route of GETS) {
    const runId = route.endsWith('mlflow.md') ? RUNS.traced : RUNS.ready;
    const response = await fetch(url + route.replace('[run]', runId), { headers: bearer(TOKEN) });
    routes[`GET ${route}`] = await describe(response);
  }
  async function post(route: string, body: object, session: Credentials = {}) {
    const headers = { 'content-type': 'application/json', ...session };
    const response = await fetch(url + route, {
      method: 'POST',
      headers,
      body: JSON.stringify(body),
    });
    routes[`POST ${route}`] = await describe(response);
    return cookiesOf(response);
  }
  const session = await post('/api/auth/sign-in', ACCOUNT);
  await post('/api/trpc/runs.cancel', { runId: 'unknown' }, session);
  const change = { currentPassword: ACCOUNT.password, newPassword: `${ACCOUNT.password}-2` };
  await post('/api/auth/sign-out', {}, await post('/api/auth/change-password', change, session));
  return routes;
}

/** What each route answers to the release's own token and account. Pages are only listed. */
export async function httpRoutes(): Promise<Fields> {
  const { app } = await openReleased();
  const listener = await listen('127.0.0.1', 0, PUBLIC_URL);
  try {
    const door = await signInDoor(app, { publicUrl: PUBLIC_URL, localSecret: crypto.randomUUID() });
    const site = { instance: 'test', door };
    listener.serve(
      createHandler(app, { ...site, pages: async (_, res) => void res.writeHead(404).end() }),
      console.error,
    );
    const pages = pagePaths().map((path) => [`GET ${path.replace(/\[\w+]/g, '[id]')}`, '"page"']);
    return { ...(await askEveryRoute(listener.url)), ...Object.fromEntries(pages) };
  } finally {
    listener.close();
    await app.close();
  }
}
