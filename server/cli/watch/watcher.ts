import { EXIT, exitStatusOfError } from '@/server/cli/exit-status';
import { printLine, tell } from '@/server/cli/output';
import { recordMiss } from '@/server/cli/record-miss';
import type { ZenCall } from '@/server/domain/agent-gate';
import { messageOf } from '@/server/domain/errors';
import type { ProtocolMessage } from '@/server/domain/runs/protocol';
import type { WatchedWork, WorkListener } from '@/server/formats/claude-code/stream-monitor';
import { dataFolder, redactKeys } from '@/server/platform/environment';
import { findServer } from '@/server/platform/server-address';
import { WatchedRun, type WatchOrder } from './watched-run';

const UPDATE_MS = 500;
const LONGEST_SHOWN = 160;

/** Turns what the monitor sees into runs. Its calls queue up, so the stream is never kept waiting. */
export class Watcher implements WorkListener {
  private current: { work: WatchedWork; run: WatchedRun } | null = null;
  private queue = Promise.resolve();
  private status: number = EXIT.complete;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly order: WatchOrder) {}

  private enqueue(job: () => Promise<void>): void {
    // A run or a zen review that could not be stored is tried again at the end. Activity is not.
    this.queue = this.queue.then(job).catch((error: unknown) => {
      tell(`Warning: ${redactKeys(messageOf(error), process.env)}`);
    });
  }

  private async finish(run: WatchedRun): Promise<void> {
    this.status = await run.finish().catch((cause: unknown) => {
      const error = recordMiss(run.agent, redactKeys(messageOf(cause), process.env));
      tell(error);
      if (this.order.json) printLine({ message_type: 'ERROR', error } satisfies ProtocolMessage);
      return exitStatusOfError(cause);
    });
  }

  began(work: WatchedWork): void {
    const previous = this.current?.run;
    if (previous) this.enqueue(() => this.finish(previous));
    const run = new WatchedRun(work, this.order);
    this.current = { work, run };
    this.enqueue(() => run.update());
  }

  said(actor: string, text: string): void {
    const [line = ''] = text.slice(0, LONGEST_SHOWN).split('\n');
    if (actor === 'monitor' || process.stderr.isTTY) tell(`  ${actor}: ${line}`);
    const run = this.current?.run;
    run?.activity.add(actor, text);
    if (run) this.timer ??= setTimeout(() => this.enqueue(() => this.showLive(run)), UPDATE_MS);
  }

  /** With no dashboard to show it, activity is not worth opening the embedded database for. */
  private async showLive(run: WatchedRun): Promise<void> {
    this.timer = undefined;
    if (run.activity.isEmpty) return;
    if (process.env.DATABASE_URL || (await findServer(dataFolder(process.env)))) await run.update();
  }

  zenReviewed(call: ZenCall): void {
    const run = this.current?.run;
    if (!run) return;
    run.noteZenReview(call);
    this.enqueue(() => run.update());
  }

  /**
   * Hands in the last piece of work, and gives its exit status. `failure` is why the agent's
   * process failed, which its stream may not say.
   */
  async close(failure: string | null): Promise<number> {
    clearTimeout(this.timer);
    if (!this.current) {
      tell(
        'Warning: no Claude Code event was read. Give claude --output-format stream-json --verbose.',
      );
      const silence = failure ?? 'it wrote no event';
      this.began({ sessionId: null, cwd: null, triggers: [], files: new Set(), failure: silence });
      return this.close(failure);
    }
    const { work, run } = this.current;
    work.failure ??= failure;
    this.enqueue(() => this.finish(run));
    await this.queue;
    return this.status;
  }
}
