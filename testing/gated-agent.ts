import { randomUUID } from 'node:crypto';
import type { GateAnswer, HookEvent } from '@/server/domain/agent-gate';
import { readHookPayload } from '@/server/formats/claude-code/hook-payload';
import { answerHook } from '@/server/services/agent-gate/hooks/answer-hook';
import { showCoverage } from '@/server/services/agent-gate/show-coverage';
import type { App } from '@/server/services/app';
import { settle } from './app';
import type { TestRepository } from './repository';

/** One Claude Code session in a repository, as the gate hears of it through hooks. */
export class GatedAgent {
  readonly sessionId = randomUUID();

  constructor(
    private readonly app: App,
    readonly repo: TestRepository,
  ) {}

  /** Sends a payload, and does whatever review the gate waits for. */
  async hook(hook_event_name: string, fields: object = {}, deadline?: number): Promise<GateAnswer> {
    const payload = { session_id: this.sessionId, cwd: this.repo.path, hook_event_name, ...fields };
    const event = readHookPayload(JSON.stringify(payload), '/') as HookEvent;
    let step = await answerHook(this.app, event, { deadline });
    while (step.kind === 'wait') {
      await settle(this.app, { id: step.runId });
      step = await answerHook(this.app, event, { awaited: step.runId, deadline });
    }
    return step;
  }

  async start(prompt = 'Add a parser') {
    await this.hook('SessionStart');
    await this.hook('UserPromptSubmit', { prompt });
    return this;
  }

  /** What the hook says, or nothing. */
  async says(fields: object = {}, deadline?: number) {
    const answer = await this.hook('Stop', fields, deadline);
    return answer.kind === 'pass' ? 'pass' : `${answer.kind}: ${answer.text}`;
  }

  async stop() {
    return (await this.hook('Stop')).kind;
  }

  /** Oldest first. */
  runs() {
    const where = { sessionId: this.sessionId };
    return this.app.db.sql.run.findMany({ where, orderBy: { createdAt: 'asc' } });
  }

  async states() {
    return (await this.runs()).map(({ state }) => state);
  }

  async lastRun() {
    return settle(this.app, (await this.runs()).at(-1)!);
  }

  async coverage() {
    const { repositoryId } = (await this.runs())[0]!;
    return showCoverage(this.app, { repositoryId, period: '7d' });
  }
}
