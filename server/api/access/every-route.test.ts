import type { AnyTRPCProcedure } from '@trpc/server';
import { beforeAll, describe, expect, it } from 'vitest';
import { appRouter } from '@/server/api/router';
import { DOWNLOAD_PREFIX, DOWNLOADS } from '@/server/api/send-download';
import { denial, PERMISSIONS } from '@/server/domain/access/permissions';
import { ROLES, type Role } from '@/server/domain/access/role';
import { approveFix } from '@/server/services/runs/approve-fix';
import { startReview } from '@/server/services/runs/start-review';
import { settle } from '@/testing/app';
import { faultyRepository } from '@/testing/faulty-repository';
import { namedPaths, pagePaths } from '@/testing/routes';
import { bearer, useSharedServer, type Credentials } from '@/testing/shared-server';

const server = useSharedServer();
const procedures = Object.entries(
  appRouter._def.procedures as unknown as Record<string, AnyTRPCProcedure>,
).map(([path, { _def }]) => ({ path, type: _def.type }));

// A forge's webhook has a signature in place of a sign-in.
const OPEN = ['/api/auth/sign-in', '/api/forges', '/api/health', '/icon.svg', '/sign-in'];
/** The walk makes about a thousand requests. */
const WALK_TIMEOUT_MS = 600_000;
const WEBHOOK = 'a-secret-part';

const callers: { name: string; role: Role | null; headers: Credentials }[] = [];
let input: Record<string, unknown> & { runId: string };

beforeAll(async () => {
  const { app } = server;
  const config = { webhook_url: `${server.url()}/${WEBHOOK}` };
  const { run } = await settle(
    app,
    startReview(app, 'test', { source: faultyRepository().path, config }),
  );
  const { id: runId, repositoryId } = run;
  const { tasks } = await settle(app, approveFix(app, 'test', { runId }));
  await server.api(server.local).settings.save.mutate({ repositoryId, values: config });
  // Fits most queries, so that they answer with real data.
  input = { runId, repositoryId, id: tasks[0]!.id, after: 0, values: 'effective' };

  callers.push({ name: 'nobody', role: null, headers: {} });
  callers.push({ name: 'an unknown token', role: null, headers: bearer('fixpoint_0') });
  for (const role of ROLES) {
    const { session, token } = await server.account(role, role);
    callers.push({ name: `${role} by session`, role, headers: session });
    callers.push({ name: `${role} by token`, role, headers: token });
  }
});

async function verdictOn(response: Response) {
  const isStream = response.headers.get('content-type') === 'text/event-stream';
  const text = isStream ? await firstEvents(response) : await response.text();
  const toSignIn = response.headers.get('location')?.startsWith('/sign-in');
  let verdict = 'let in';
  if (response.status === 401 || toSignIn) verdict = 'asked to sign in';
  if (text.includes('"code":"FORBIDDEN"')) verdict = 'forbidden';
  if (response.status >= 500) verdict = `failed: ${text}`;
  return { verdict, text };
}

async function firstEvents(response: Response) {
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  const { value = '' } = await reader.read();
  await reader.cancel();
  return value;
}

function call({ path, type }: (typeof procedures)[number], headers: Credentials) {
  // An input that no mutation accepts: the answer says whether the call got as far as its parser.
  if (type === 'mutation') return server.post(`/api/trpc/${path}`, 0, headers);
  const query = new URLSearchParams({ input: JSON.stringify(input) });
  return server.get(`/api/trpc/${path}?${query.toString()}`, headers);
}

describe('the table of permissions', () => {
  it('lists every procedure, and nothing else', () => {
    expect(Object.keys(PERMISSIONS).sort()).toEqual(procedures.map(({ path }) => path).sort());
  });

  it('lets no role call a procedure that is not listed', () => {
    expect(denial('admin', 'runs.new')).toBe('No role may call runs.new.');
    expect(denial('admin', 'constructor')).toBe('No role may call constructor.');
  });

  it('lets viewers change only their own tokens, and approvers only runs besides', () => {
    const changesBy = (role: Role) =>
      procedures
        .filter(({ path, type }) => type === 'mutation' && !denial(role, path))
        .map(({ path }) => path);
    expect(changesBy('viewer')).toEqual(['account.createToken', 'account.revokeToken']);
    expect(
      changesBy('approver').filter((path) => !/^(runs|findings|account)\./.test(path)),
    ).toEqual(['repositories.fetch', 'pulls.review', 'pulls.reviewAt', 'reviews.import']);
  });
});

it(
  'answers every procedure, event stream, page and download by the role of who asks',
  async () => {
    const others = [
      ...pagePaths().map((page) => page.replace('[id]', input.runId)),
      ...[...DOWNLOADS.keys()].map(
        (name) => `${DOWNLOAD_PREFIX}${input.runId}/${name.replace('N', '1')}`,
      ),
      ...namedPaths(),
      '/api/added-tomorrow',
    ];
    const forViewers = /^(?!\/api\b)|^\/api\/(auth|trpc|download)\b/;

    for (const { name, role, headers } of callers) {
      const seen: Record<string, string> = {};
      const expected: Record<string, string> = {};
      const check = async (route: string, response: Response, allowed: boolean) => {
        const { verdict, text } = await verdictOn(response);
        const leaks = role !== 'admin' && text.includes(WEBHOOK);
        seen[route] = leaks ? 'shown the webhook URL' : verdict;
        expected[route] = role ? 'forbidden' : 'asked to sign in';
        if (allowed) expected[route] = 'let in';
      };

      for (const procedure of procedures) {
        const allowed = role !== null && !denial(role, procedure.path);
        await check(procedure.path, await call(procedure, headers), allowed);
      }
      for (const path of others) {
        const allowed =
          OPEN.includes(path) || role === 'admin' || (!!role && forViewers.test(path));
        await check(path, await server.get(path, headers), allowed);
      }
      expect(seen, name).toEqual(expected);
    }
  },
  WALK_TIMEOUT_MS,
);

it('shows the webhook URL of a run to admins alone', async () => {
  const shownTo = async (role: Role) => {
    const { headers } = callers.find((caller) => caller.role === role)!;
    return (await server.api(headers).runs.get.query({ runId: input.runId })).run.settings
      .webhook_url;
  };
  expect(await shownTo('approver')).toBe('[hidden]');
  expect(await shownTo('admin')).toBe(`${server.url()}/${WEBHOOK}`);
});

it('streams numbered events to a viewer', async () => {
  const { headers } = callers.find(({ role }) => role === 'viewer')!;
  const response = await call({ path: 'runs.events', type: 'subscription' }, headers);
  let text = '';
  for await (const chunk of response.body!.pipeThrough(new TextDecoderStream())) {
    if ((text += chunk).includes('id: 1\n')) break;
  }
  expect(text).toContain('"text":"review requested"');
});
