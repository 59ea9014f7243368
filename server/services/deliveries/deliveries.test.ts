import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { localSession } from '@/server/cli/session/local-session';
import type { App } from '@/server/services/app';
import { tryOpenApp } from '@/server/services/open-app';
import { collectMetrics } from '@/server/services/operate/collect-metrics';
import { pruneOldData } from '@/server/services/operate/prune-old-data';
import { startReview } from '@/server/services/runs/start-review';
import {
  claimDeliveries,
  finishDelivery,
  listDeliveries,
  queueDelivery,
  renewDelivery,
} from '@/server/store/deliveries';
import { dumpDatabase } from '@/server/store/operate/backup/dump-database';
import { eventsAfter } from '@/server/store/runs/events';
import { getRun, type Run } from '@/server/store/runs/runs';
import { newStorage, settle, useApp, withEnv } from '@/testing/app';
import { faultyRepository } from '@/testing/faulty-repository';
import { serve } from '@/testing/loopback';
import { keepSending, sendDeliveries } from './send-deliveries';
import { sendNow, showUndelivered } from './unsent';

const never = new AbortController().signal;
const until = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000, interval: 10 });

/** A webhook that answers with `status`, or leaves that to the test while it is null. */
async function receiver(status: number | null) {
  const posts: { body: any; response: ServerResponse }[] = [];
  const hook = { status, headers: {}, posts, bodies: () => posts.map(({ body }) => body) };
  const site = await serve((request, response) => {
    void json(request).then((body) => {
      posts.push({ body, response });
      if (hook.status) response.writeHead(hook.status, hook.headers).end();
    });
  });
  return Object.assign(hook, { env: { FIXPOINT_WEBHOOK_URL: `${site}/hush` } });
}

describe('the outbox', () => {
  const app = useApp();
  let run: Run;
  beforeAll(async () => {
    ({ run } = await settle(app, startReview(app, 'test', { source: faultyRepository().path })));
  });
  beforeEach(() => app.db.sql.delivery.deleteMany());

  const order = (key: string, note = key) => ({
    key,
    kind: 'webhook' as const,
    repositoryId: run.repositoryId,
    runId: null,
    label: key,
    payload: { note },
  });
  const queue = (key: string, note?: string) =>
    app.db.transaction((tx) => queueDelivery(tx, order(key, note)));
  const secondsTo = (time?: Date | null) => ((time?.getTime() ?? NaN) - Date.now()) / 1000;

  function loop(sender: App) {
    const stop = new AbortController();
    const sending = keepSending(sender, {}, stop.signal);
    const end = () => (stop.abort(), sending);
    onTestFinished(end);
    return end;
  }

  it('keeps a message that failed, without its URL, and the run goes on', async () => {
    const hook = await receiver(404);
    const sender = withEnv(app, hook.env);
    const started = startReview(sender, 'test', { source: faultyRepository().path });
    const { id: runId } = (await settle(sender, started)).run;
    const [unsent] = await sendDeliveries(sender, { runId }, never);

    const label = 'Webhook message “feat/pay: 2 tasks to approve”';
    const problem = 'The webhook answered 404. Check its URL.';
    expect(unsent).toMatchObject({ label, problem, isSending: false });
    expect(secondsTo(unsent?.nextTryAt)).toBeGreaterThan(3000);
    expect(await showUndelivered(app, { runId })).toEqual([unsent]);
    expect(await showUndelivered(app, { runId: run.id })).toEqual([]);
    expect(JSON.stringify(await listDeliveries(app.db, {}))).not.toContain('hush');
    expect((await getRun(app.db, runId)).state).toBe('awaiting_approval');
    const events = await eventsAfter(app.db, runId, 0);
    expect(events.at(-1)?.text).toBe(`Not sent yet: ${label}. ${problem}`);

    hook.status = 200;
    expect(await sendDeliveries(sender, { runId }, never)).toEqual([unsent]);
    await sendNow(app, { runId });
    expect(await sendDeliveries(sender, { runId }, never)).toEqual([]);
    const [first, second] = hook.bodies();
    expect(second).toEqual(first);
    expect(first).toEqual({
      id: expect.stringContaining(runId),
      text: expect.stringMatching(/^Fixpoint, .* feat\/pay: 2 tasks to approve\. Run /),
      run: {
        id: runId,
        state: 'awaiting_approval',
        repository: expect.any(String),
        branch: 'feat/pay',
        url: null,
      },
    });
  });

  it('tries a refusal again when it is queued again, but sits out a rate limit', async () => {
    const hook = await receiver(403);
    const send = () => sendDeliveries(withEnv(app, hook.env), { key: 'a' }, never);
    await queue('a', 'first');
    await send();
    Object.assign(hook, { status: 429, headers: { 'retry-after': '600' } });
    await queue('a', 'second');
    await send();
    await queue('a', 'third');
    await sendNow(app, {});
    const [held] = await send();
    expect(hook.bodies()).toEqual([{ note: 'first' }, { note: 'second' }]);
    expect(secondsTo(held?.nextTryAt)).toBeGreaterThan(500);
    expect(held?.nextTryAt).toEqual(held?.heldUntil);
  });

  it('sends nothing that was rolled back, and nothing before its delay', async () => {
    const hook = await receiver(200);
    const send = () => sendDeliveries(withEnv(app, hook.env), {}, never);
    const undone = app.db.transaction(async (tx) => {
      await queueDelivery(tx, order('undone'));
      throw new Error('undo');
    });
    await expect(undone).rejects.toThrow('undo');
    await queueDelivery(app.db, { ...order('later'), delaySeconds: 600 });
    await queue('now');
    await queueDelivery(app.db, { ...order('now'), delaySeconds: 600 });
    expect(await send()).toMatchObject([{ key: 'later', problem: null }]);
    expect(hook.bodies()).toEqual([{ note: 'now' }]);
  });

  it('has one sender for a key, which sends what was queued meanwhile once more', async () => {
    const hook = await receiver(null);
    const ends = [loop(withEnv(app, hook.env)), loop(withEnv(app, hook.env))];
    await queue('a', 'first');
    await until(() => expect(hook.posts).toHaveLength(1));
    await queue('a', 'second');
    await queue('a', 'third');
    await queue('b');
    await until(() => expect(hook.bodies()).toEqual([{ note: 'first' }, { note: 'b' }]));

    hook.status = 200;
    hook.posts[0]!.response.end();
    await until(async () => expect(await showUndelivered(app, {})).toMatchObject([{ key: 'b' }]));
    expect(hook.bodies().slice(2)).toEqual([{ note: 'third' }]);

    hook.status = null;
    await Promise.all(ends.map((end) => end()));
    const [handedBack] = await showUndelivered(app, {});
    expect(handedBack).toMatchObject({ key: 'b', isSending: false, problem: null });
    expect(secondsTo(handedBack?.nextTryAt)).toBeLessThanOrEqual(0);
  });

  it('takes over from a dead sender, and refuses its late word', async () => {
    const claim = () => claimDeliveries(app.db, {}, { most: 4, except: [] });
    await queue('a');
    const [dead] = await claim();
    expect(await claim()).toEqual([]);
    await app.db.sql.delivery.updateMany({ data: { leaseUntil: new Date(0) } });
    const [heir] = await claim();
    await finishDelivery(app.db, dead!);
    expect(await renewDelivery(app.db, dead!)).toBe(false);
    expect(await renewDelivery(app.db, heir!)).toBe(true);
  });

  it('stops after a day, which metrics count, backups leave out and pruning ends', async () => {
    const hook = await receiver(503);
    await queue('old');
    await app.db.sql.delivery.updateMany({ data: { waitedSeconds: 86_400 } });
    await queue('new');
    await app.db.sql.delivery.updateMany({ data: { queuedAt: new Date(0) } });
    expect(await sendDeliveries(withEnv(app, hook.env), {}, never)).toMatchObject([
      { key: 'new', nextTryAt: expect.any(Date) },
      { key: 'old', nextTryAt: null, problem: 'The webhook answered 503.' },
    ]);
    const metric = (await collectMetrics(app)).find(({ name }) => name === 'fixpoint_deliveries');
    const counts = metric!.values.map(({ labels, value }) => [labels.state, value]);
    expect(Object.fromEntries(counts)).toEqual({ waiting: 0, failing: 1, abandoned: 1 });
    for await (const entry of dumpDatabase(app.db.pool)) {
      expect(entry).not.toMatchObject({ table: 'Delivery' });
    }
    await pruneOldData(app, 30);
    expect(await showUndelivered(app, {})).toMatchObject([{ key: 'new' }]);
  });
});

it('has the next command send what a killed one was announcing', async () => {
  const hook = await receiver(null);
  const env = { ...process.env, ...(await newStorage()), ...hook.env };
  const review = ['--import', 'tsx', 'server/cli/main.ts', 'review', faultyRepository().path];
  const command = spawn(process.execPath, review, { env, stdio: 'ignore' });
  onTestFinished(() => void command.kill('SIGKILL'));
  await until(() => expect(hook.posts).toHaveLength(1));
  command.kill('SIGKILL');
  await once(command, 'exit');

  hook.status = 200;
  const app = (await tryOpenApp(env, { echoLog: false }))!;
  // On a Postgres server the lease has to run out, which this stands in for.
  if (!app.db.embedded) await app.db.sql.delivery.updateMany({ data: { leaseUntil: new Date(0) } });
  await localSession(app).close();
  const [lost, repeated] = hook.bodies();
  expect(lost.text).toContain('2 tasks to approve');
  expect(repeated).toEqual(lost);
}, 120_000);
