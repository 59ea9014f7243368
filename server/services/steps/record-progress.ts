import { randomUUID } from 'node:crypto';
import type { Progress } from '@/server/domain/runs/progress';
import type { Usage } from '@/server/domain/runs/usage';
import { maskSecrets } from '@/server/formats/secrets';
import { redactKeys } from '@/server/platform/environment';
import type { App } from '@/server/services/app';
import { appendEvents, messageEvent, type NewEvent } from '@/server/store/runs/events';
import { addRunUsage } from '@/server/store/runs/runs';
import { saveSpans, type Span, type Step } from '@/server/store/runs/steps';

const FLUSH_MS = 25;
const MOST_LINES = 2000;
const LONGEST_LINE = 2000;

export interface ProgressRecorder extends Progress {
  spend(usage: Usage): void;
  /** Resolves when everything reported so far is stored. */
  flush(): Promise<void>;
}

async function presentable(app: App, event: NewEvent): Promise<NewEvent> {
  if (event.kind !== 'activity') return event;
  const text = await maskSecrets(redactKeys(event.text, app.env));
  return { ...event, text: text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text };
}

/** Stores a step's activity, spans and spending in small batches, without holding the work up. */
export function recordProgress(app: App, step: Step): ProgressRecorder {
  const { runId } = step;
  let batch = { events: [] as NewEvent[], spans: new Set<Span>(), calls: [] as Usage[] };
  let lines = 0;
  let timer: NodeJS.Timeout | undefined;
  let writing = Promise.resolve();

  async function write({ events, spans, calls }: typeof batch): Promise<void> {
    const hasSpent = calls.length > 0;
    if (events.length + spans.size === 0 && !hasSpent) return;
    const shown = await Promise.all(events.map((event) => presentable(app, event)));
    await app.db.transaction(async (tx) => {
      await appendEvents(tx, runId, shown);
      await saveSpans(tx, [...spans]);
      if (hasSpent) await addRunUsage(tx, runId, ...calls);
    });
  }

  function flush(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    const full = batch;
    batch = { events: [], spans: new Set(), calls: [] };
    writing = writing
      .then(() => write(full))
      .catch((err: unknown) => app.log.warn({ runId, err }, 'progress was not stored'));
    return writing;
  }

  function pending(): typeof batch {
    timer ??= setTimeout(() => void flush(), FLUSH_MS);
    return batch;
  }

  return {
    flush,
    spend: (usage) => pending().calls.push(usage),
    message: (message) => pending().events.push(messageEvent(message)),
    say(actor, text) {
      lines += 1;
      if (lines > MOST_LINES + 1) return;
      const last = `This step said more than ${MOST_LINES} lines; the rest is not kept.`;
      pending().events.push({ kind: 'activity', actor, text: lines > MOST_LINES ? last : text });
    },
    async span(name, work) {
      const ids = { id: randomUUID(), runId, stepId: step.id };
      const span: Span = { ...ids, name, failed: false, startedAt: new Date(), finishedAt: null };
      pending().spans.add(span);
      try {
        return await work();
      } catch (error) {
        span.failed = true;
        throw error;
      } finally {
        span.finishedAt = new Date();
        pending().spans.add(span);
      }
    },
  };
}
