import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { tryOpenApp } from '@/server/services/open-app';
import { useApp } from '@/testing/app';
import { attemptSucceeded, beginAttempt } from './attempt-limit';
import { addUser, setPassword } from './manage-users';

const app = useApp();
const attempt = { email: 'lead@example.com', address: '192.0.2.1' };
const START = Date.now();

const at = (ms: number) => vi.setSystemTime(START + ms);

beforeEach(async () => {
  await app.db.sql.signInAttempts.deleteMany();
  at(0);
});
afterEach(() => vi.useRealTimers());

async function admitted(tries: number, attemptOf: (n: number) => typeof attempt) {
  await app.db.sql.signInAttempts.deleteMany();
  const burst = Array.from({ length: tries }, (_, n) => beginAttempt(app, attemptOf(n)));
  return (await Promise.all(burst)).filter((wait) => wait === 0).length;
}

it('limits one address over many accounts, and one account over many addresses', async () => {
  expect(await admitted(200, (n) => ({ ...attempt, email: `${n}@example.com` }))).toBe(30);
  expect(await admitted(200, (n) => ({ ...attempt, address: `192.0.2.${n}` }))).toBe(100);
});

it('counts only failures, and forgets them after fifteen minutes', async () => {
  for (let n = 0; n < 10; n += 1) {
    expect(await beginAttempt(app, attempt)).toBe(0);
    if (n < 5) await attemptSucceeded(app, attempt);
  }
  at(60_000);
  expect(await beginAttempt(app, attempt)).toBe(840);
  at(900_000);
  expect(await beginAttempt(app, attempt)).toBe(0);
});

it('does not let refused attempts lock the account for others', async () => {
  expect(await admitted(110, () => attempt)).toBe(5);
  expect(await beginAttempt(app, { ...attempt, address: '192.0.2.2' })).toBe(0);
});

it('gives no spare guess for a success that outlasts its window, and keeps no old count', async () => {
  await beginAttempt(app, attempt);
  await beginAttempt(app, { email: 'other@example.com', address: '192.0.2.2' });
  at(900_000);
  await attemptSucceeded(app, attempt);
  await beginAttempt(app, attempt);
  const rows = await app.db.sql.signInAttempts.findMany();
  expect(rows.map(({ points }) => points)).toEqual([1, 1, 1]);
});

it('lifts the lock-out of an account, and of no other, when its password is reset', async () => {
  const account = { email: attempt.email, password: 'x'.repeat(12) };
  const other = { ...attempt, email: 'other@example.com' };
  await addUser(app, 'admin', { ...account, role: 'viewer' });
  await admitted(100, (n) => ({ ...attempt, address: `192.0.2.${n % 20}` }));
  for (let n = 0; n < 5; n += 1) await beginAttempt(app, other);
  expect(await beginAttempt(app, attempt)).toBe(900);

  await setPassword(app, 'admin', account);
  expect([await beginAttempt(app, attempt), await beginAttempt(app, other)]).toEqual([0, 900]);
});

it('keeps the count across a restart', async () => {
  expect(await admitted(4, () => attempt)).toBe(4);
  vi.useRealTimers();
  await app.close();
  Object.assign(app, await tryOpenApp(app.env, { echoLog: false }));
  at(60_000);
  expect([await beginAttempt(app, attempt), await beginAttempt(app, attempt)]).toEqual([0, 840]);
});
