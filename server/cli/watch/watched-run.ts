import { randomUUID } from 'node:crypto';
import { EXIT, exitStatusOf } from '@/server/cli/exit-status';
import { withSessionHere } from '@/server/cli/session/open-session';
import { printLine, tell } from '@/server/cli/output';
import { printRun } from '@/server/cli/report/print-run';
import type { Session } from '@/server/cli/session/session';
import { waitForVerdict } from '@/server/cli/wait-for-run';
import type { AgentRef, WorkStart, ZenCall } from '@/server/domain/agent-gate';
import type { ConfigLayer } from '@/server/domain/settings/config';
import type { WatchedWork } from '@/server/formats/claude-code/stream-monitor';
import { findCheckout } from '@/server/git/ranges/agent-checkout';
import { dataFolder } from '@/server/platform/environment';
import { forgetWatcher, noteWatcher } from '@/server/platform/watcher-notes';
import { ActivityBuffer } from './activity-buffer';

export interface WatchOrder {
  /** Without it, the agent's own folder if that is in a repository, else ours. */
  repo?: string;
  start?: WorkStart;
  config?: ConfigLayer;
  intent?: string;
  json: boolean;
}

/**
 * One piece of a watched agent's work, and its run. Each method opens a session of its own, since
 * the agent's hooks need the embedded database in between.
 */
export class WatchedRun {
  readonly activity = new ActivityBuffer();
  readonly agent: AgentRef;
  private readonly zenCalls: ZenCall[] = [];
  /** Undefined until the run is stored; null where the gate is switched off. */
  private runId: string | null | undefined;

  constructor(
    private readonly work: WatchedWork,
    private readonly order: WatchOrder,
  ) {
    const cwd = order.repo ?? (work.cwd && findCheckout(work.cwd)) ?? process.cwd();
    this.agent = { sessionId: work.sessionId || randomUUID(), cwd };
  }

  private get watch(): Parameters<Session['api']['gate']['beginWatch']['mutate']>[0] {
    const { start, config, intent } = this.order;
    return { ...this.agent, beganAt: performance.timeOrigin, start, config, intent };
  }

  noteZenReview(call: ZenCall): void {
    this.zenCalls.push(call);
  }

  private async begin({ api, url }: Session): Promise<void> {
    this.runId = (await api.gate.beginWatch.mutate(this.watch))?.id ?? null;
    if (this.runId === null) return tell('The gate is off: enabled is false.');
    await noteWatcher(dataFolder(process.env), this.runId);
    const place = url ? ` at ${url}/runs/${this.runId}` : '';
    tell(`Run ${this.runId}: watching the agent${place}`);
  }

  private async send(session: Session): Promise<string | null> {
    if (this.runId === undefined) await this.begin(session);
    const { api } = session;
    const { runId } = this;
    const lines = this.activity.take();
    if (!runId) return null;
    if (lines.length > 0) await api.gate.activity.mutate({ runId, lines });
    for (let call = this.zenCalls[0]; call; call = this.zenCalls[0]) {
      const event = { ...this.agent, kind: 'zen_review', transcript: null, call } as const;
      await api.gate.hook.mutate({ event });
      this.zenCalls.shift();
    }
    return runId;
  }

  /** Stores the run if it is new, and all that the agent has done since the last call. */
  async update(): Promise<void> {
    if (this.runId !== null) await withSessionHere((session) => this.send(session));
  }

  /** Hands the work in, waits until its run needs a person or ends, and gives the exit status. */
  async finish(): Promise<number> {
    const { triggers, files, failure } = this.work;
    return withSessionHere(async (session) => {
      const runId = await this.send(session);
      if (runId === null) return failure ? EXIT.unfinished : EXIT.complete;
      const ending = { runId, triggers, edited: files.size > 0, failure };
      const { id } = await session.api.gate.finishWatch.mutate({ ...this.watch, ...ending });
      await forgetWatcher(dataFolder(process.env), runId);
      return this.follow(session, id);
    });
  }

  private async follow(session: Session, runId: string): Promise<number> {
    const onMessage = this.order.json ? printLine : undefined;
    const { events } = await session.api.runs.poll.query({ runId, after: 0 });
    for (const { message } of events) if (message) onMessage?.(message);
    const last = await waitForVerdict(
      session,
      { id: runId, lastEvent: events.at(-1)?.number ?? 0 },
      onMessage,
    );
    if (!this.order.json) return printRun(session, last, {});
    const { run } = last;
    tell(`Run ${run.id} is ${run.state}. ${run.problem ?? ''}`.trim());
    return exitStatusOf(run.state);
  }
}
