import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { request, type IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sha256 } from '@/server/platform/hash';
import { startReview } from '@/server/services/runs/start-review';
import { settle } from '@/testing/app';
import { EVAL_OF_INPUT, faultyRepository, TLS_OFF } from '@/testing/faulty-repository';
import {
  bearer,
  cookiesOf,
  PASSWORD,
  PUBLIC_URL,
  useSharedServer,
  type Credentials,
} from '@/testing/shared-server';

const server = useSharedServer();
const { app, api, account, signIn } = server;

async function refusal(answer: Promise<Response>) {
  const response = await answer;
  return [response.status, ((await response.json()) as any).error?.message];
}

async function statusOfMe(headers: Credentials) {
  return (await server.get('/api/trpc/account.me', headers)).status;
}

async function rawStatus(options: Parameters<typeof request>[1], chunks: string[] = []) {
  const sending = request(server.url(), options);
  for (const chunk of chunks) sending.write(chunk);
  const [response] = (await once(sending.end(), 'response')) as [IncomingMessage];
  return response.resume().statusCode;
}

describe('accounts', () => {
  it('keeps the last admin', async () => {
    const { users } = api(server.local);
    const email = 'first@example.com';
    const message = `${email} is the last admin. Make someone else an admin first.`;
    await expect(users.remove.mutate({ email })).rejects.toThrow(message);
    await expect(users.setRole.mutate({ email, role: 'viewer' })).rejects.toThrow(message);

    const second = await account('second', 'admin');
    await Promise.allSettled([email, second.email].map((e) => users.remove.mutate({ email: e })));
    expect((await users.list.query()).map(({ role }) => role)).toEqual(['admin']);
  });

  it('refuses a short password, a taken email and an unknown account', async () => {
    const { email } = await account('taken', 'viewer');
    const { users } = api(server.local);
    await expect(
      users.add.mutate({ email: 'new@example.com', role: 'viewer', password: 'short' }),
    ).rejects.toThrow('Use at least 12 characters.');
    await expect(
      users.add.mutate({ email: email.toUpperCase(), role: 'admin', password: PASSWORD }),
    ).rejects.toThrow(`${email} already has an account.`);
    await expect(users.remove.mutate({ email: 'none@example.com' })).rejects.toThrow(
      'There is no account for none@example.com.',
    );
  });

  it('has no way to sign up', async () => {
    const { session } = await account('inside', 'viewer');
    const body = { email: 'new@example.com', name: 'New', password: PASSWORD };
    expect((await server.post('/api/auth/sign-up/email', body)).status).toBe(401);
    expect((await server.post('/api/auth/sign-up/email', body, session)).status).toBe(404);
  });
});

describe('sessions', () => {
  it('live in a cookie that scripts cannot read, until sign-out', async () => {
    const { email } = await account('cookie', 'viewer');
    const response = await signIn(` ${email.toUpperCase()}`);
    expect(await response.json()).toEqual({});
    expect(response.headers.get('set-cookie')).toMatch(
      /^__Secure-fixpoint\..*HttpOnly; Secure; SameSite=Lax/,
    );
    const session = cookiesOf(response);
    expect(await api(session).account.me.query()).toEqual({
      kind: 'session',
      role: 'viewer',
      actor: email,
    });
    await server.post('/api/auth/sign-out', {}, session);
    expect(await statusOfMe(session)).toBe(401);
  });

  it('end elsewhere when the password changes, and everywhere when it is reset', async () => {
    const { email, session } = await account('changes', 'viewer');
    const elsewhere = cookiesOf(await signIn(email));
    const newPassword = `${PASSWORD}!`;
    const change = (currentPassword: string) =>
      server.post('/api/auth/change-password', { currentPassword, newPassword }, session);
    expect(await refusal(change('wrong'))).toEqual([401, 'The current password is wrong.']);

    const renewed = cookiesOf(await change(PASSWORD));
    expect([await statusOfMe(renewed), await statusOfMe(elsewhere)]).toEqual([200, 401]);
    expect((await signIn(email, newPassword)).status).toBe(200);

    await api(server.local).users.setPassword.mutate({ email, password: PASSWORD });
    expect(await statusOfMe(renewed)).toBe(401);
    expect((await signIn(email)).status).toBe(200);
  });

  it('allow five wrong passwords from an address, even in one burst', async () => {
    const { email } = await account('guessed', 'viewer');
    const from = (address: string) => ({ 'x-forwarded-for': address });
    const burst = await Promise.all(
      [1, 2, 3, 4, 5, 6, 7].map((n) => signIn(email, `wrong ${n}`, from('192.0.2.1'))),
    );
    expect(burst.map(({ status }) => status).sort((a, b) => a - b)).toEqual([
      401, 401, 401, 401, 401, 429, 429,
    ]);
    expect(await refusal(signIn(email, PASSWORD, from('192.0.2.9, 192.0.2.1')))).toEqual([
      429,
      'Too many attempts. Try again in 15 minutes.',
    ]);
    expect((await signIn(email, PASSWORD, from('192.0.2.2'))).status).toBe(200);
  });

  it('do not say whether an account exists', async () => {
    const { email } = await account('exists', 'viewer');
    const answer = [401, 'The email or the password is wrong.'];
    expect(await refusal(signIn(email, 'wrong'))).toEqual(answer);
    expect(await refusal(signIn('none@example.com', 'wrong'))).toEqual(answer);
  });
});

describe('tokens', () => {
  it('are stored hashed, and can do no more than their owner can today', async () => {
    const { email, session } = await account('owner', 'approver');
    const { createToken, tokens } = api(session).account;
    await expect(createToken.mutate({ name: 'more', role: 'admin' })).rejects.toThrow(
      'A token can do no more than its owner',
    );
    const token = await createToken.mutate({ name: 'laptop' });
    const stored = await app.db.sql.apiToken.findFirst({ where: { name: 'laptop' } });
    expect(stored?.hash).toBe(sha256(token));
    expect(JSON.stringify([stored, await tokens.query()])).not.toContain(token);

    const byToken = api(bearer(token)).account;
    await expect(byToken.createToken.mutate({ name: 'child' })).rejects.toThrow(
      'A token cannot make another',
    );
    await api(server.local).users.setRole.mutate({ email, role: 'viewer' });
    expect(await byToken.me.query()).toEqual({
      kind: 'token',
      role: 'viewer',
      actor: `${email} (token laptop)`,
    });
  });

  it('are seen and revoked by their owner and by admins only', async () => {
    const [one, other] = [await account('one', 'viewer'), await account('other', 'approver')];
    const own = await api(one.session).account.tokens.query();
    expect(own.map(({ user }) => user.email)).toEqual([one.email]);
    const { id } = own[0]!;
    await expect(api(other.session).account.revokeToken.mutate({ id })).rejects.toThrow(
      'There is no token',
    );
    await api((await account('boss', 'admin')).session).account.revokeToken.mutate({ id });
    expect(await statusOfMe(one.token)).toBe(401);
  });

  it('take their event streams with them, as do accounts', async () => {
    const { email, token, session } = await account('watcher', 'viewer');
    const open = async (headers: Credentials) => {
      const response = await server.get('/api/trpc/runs.changes', headers);
      expect(response.status).toBe(200);
      const stream = {
        isOpen: true,
        ended: response.text().catch(() => (stream.isOpen = false)) as Promise<unknown>,
      };
      return stream;
    };
    const [byToken, bySession] = [await open(token), await open(session)];

    const [{ id }] = (await api(session).account.tokens.query()) as [any];
    await api(session).account.revokeToken.mutate({ id });
    await byToken.ended;
    expect([byToken.isOpen, bySession.isOpen]).toEqual([false, true]);
    await api(server.local).users.remove.mutate({ email });
    await bySession.ended;
    expect(bySession.isOpen).toBe(false);
  });
});

describe('work by accounts', () => {
  it('lets an approver review only what an admin added, with no settings of their own', async () => {
    const source = faultyRepository().path;
    const { start } = api((await account('starter', 'approver')).token).runs;
    await expect(start.mutate({ source })).rejects.toThrow('only an admin may add one');
    await api(server.local).repositories.add.mutate({ source });
    await expect(start.mutate({ source, config: { checks: ['true'] } })).rejects.toThrow(
      'Only an admin may give a review its own settings.',
    );
    expect((await start.mutate({ source })).state).toBe('queued');
  });

  it('records who dismissed, approved, waived and changed settings', async () => {
    const [lead, admin] = [await account('lead', 'approver'), await account('root', 'admin')];
    const source = faultyRepository({
      'src/agent.js': TLS_OFF,
      'src/parse.js': EVAL_OF_INPUT,
    }).path;
    const { run, tasks } = await settle(app, startReview(app, 'test', { source }));
    const { id: runId, repositoryId } = run;

    await api(admin.session).settings.save.mutate({
      repositoryId,
      values: { checks: ['false'], max_fix_iterations: 1 },
    });
    const tls = tasks.find(({ finding }) => finding.file === 'src/agent.js')!;
    await api(lead.session).findings.dismiss.mutate({
      runId,
      findings: [tls.key],
      reason: 'Local only',
    });
    await settle(app, api(lead.token).runs.approve.mutate({ runId }));
    await api(admin.token).runs.waive.mutate({ runId, reason: 'Fixed by hand' });

    const events = await api(lead.session).runs.log.query({ runId, after: 0 });
    const actorOf = (matches: (event: (typeof events)[number]) => boolean) =>
      events.find(matches)?.actor;
    const { entries } = await api(lead.session).settings.history.query({ repositoryId });
    expect({
      dismissed: actorOf(({ text }) => text.includes('Local only')),
      approved: actorOf(({ toState }) => toState === 'fixing'),
      waived: actorOf(({ toState }) => toState === 'complete'),
      changedSettings: entries[0]?.actor,
    }).toEqual({
      dismissed: 'lead@example.com',
      approved: 'lead@example.com (token ci)',
      waived: 'root@example.com (token ci)',
      changedSettings: 'root@example.com',
    });
  });
});

describe('requests', () => {
  it('are small before sign-in, and modest for a viewer', async () => {
    expect(await refusal(signIn('big@example.com', 'x'.repeat(5000)))).toEqual([
      413,
      'The request is larger than the 4 kB allowed. Send less at a time.',
    ]);
    const unannounced = { method: 'POST', path: '/api/auth/sign-in' };
    expect(await rawStatus(unannounced, ['x'.repeat(3000), 'x'.repeat(3000)])).toBe(413);

    const { token } = await account('wordy', 'viewer');
    const headers = { ...token, 'content-length': 2 ** 20 + 1 };
    expect(await rawStatus({ method: 'POST', path: '/api/trpc/runs.list', headers })).toBe(413);
  });

  it('must name the public host or a loopback one, and come from no other site', async () => {
    const health = (headers: Credentials) => rawStatus({ path: '/api/health', headers });
    expect(await health({ host: 'fixpoint.example', origin: PUBLIC_URL })).toBe(200);
    expect(await health({ origin: PUBLIC_URL })).toBe(200);
    expect(await health({ host: 'other.example' })).toBe(403);
    expect(await health({ host: 'fixpoint.example', origin: 'http://fixpoint.example' })).toBe(403);
    expect(await health({ host: 'fixpoint.example', origin: 'https://other.example' })).toBe(403);
  });

  it('cannot step from an open path to a closed one', async () => {
    for (const path of ['/_next/static/../../runs', '/sign-in/%2e%2E/runs', '/sign-inside']) {
      expect(await rawStatus({ path }), path).toBe(302);
    }
  });
});

it('keeps secrets out of the log, and the cookie secret to its owner', () => {
  const file = join(app.home, 'auth-secret');
  expect(statSync(file).mode & 0o777).toBe(0o600);
  const log = readFileSync(join(app.home, 'fixpoint.log'), 'utf8');
  expect(log).toContain('wrong password');
  for (const secret of [PASSWORD, readFileSync(file, 'utf8'), 'fixpoint_'])
    expect(log).not.toContain(secret);
});
