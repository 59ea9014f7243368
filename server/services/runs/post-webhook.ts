import { messageOf } from '@/server/domain/errors';
import { count } from '@/server/domain/words';
import { dashboardUrl } from '@/server/platform/server-address';
import type { App } from '@/server/services/app';
import { OPEN_TASK_STATUSES, tasksOfRun } from '@/server/store/findings/tasks';
import { getRepository } from '@/server/store/repositories';
import { appendEvents } from '@/server/store/runs/events';
import type { Run } from '@/server/store/runs/runs';

const TIMEOUT_MS = 5000;

/** Slack reads these three as markup, and branch names come from whoever pushed. */
function escapeForSlack(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

async function announcement(app: App, run: Run): Promise<object> {
  const { name } = await getRepository(app.db, run.repositoryId);
  const tasks = await tasksOfRun(app.db, run.id);
  const open = count(
    tasks.filter(({ status }) => OPEN_TASK_STATUSES.includes(status)).length,
    'task',
  );
  const news = run.state === 'escalated' ? `escalated with ${open} open` : `${open} to approve`;
  const dashboard = dashboardUrl(app.home, app.env);
  const url = dashboard && `${dashboard}/runs/${run.id}`;
  return {
    text: `${escapeForSlack(`Fixpoint, ${name} ${run.branch}: ${news}.`)} ${url ?? `Run ${run.id}`}`,
    run: { id: run.id, state: run.state, repository: name, branch: run.branch, url },
  };
}

/** Posts to the webhook when a run starts to need a person. A failure is noted on the run. */
export async function postWebhook(app: App, run: Run): Promise<void> {
  const url = run.settings.webhook_url ?? app.env.FIXPOINT_WEBHOOK_URL;
  if (!url || (run.state !== 'awaiting_approval' && run.state !== 'escalated')) return;
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(await announcement(app, run)),
      redirect: 'error',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    if (!response.ok) throw new Error(`it answered ${response.status}`);
  } catch (error) {
    const cause = messageOf(error).replaceAll(url, 'its URL');
    const text = `The webhook was not delivered (${cause}). Check its URL.`;
    app.log.warn({ runId: run.id }, text);
    await app.db.transaction((tx) =>
      appendEvents(tx, run.id, [{ kind: 'activity', actor: 'webhook', text }]),
    );
  }
}
