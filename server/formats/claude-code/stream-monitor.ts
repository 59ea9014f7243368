import type { Trigger, ZenCall } from '@/server/domain/agent-gate';
import { textOf } from '@/server/formats/loose-json';
import { ClaudeStream, type ClaudeEvent } from './claude-stream';
import { endsZenReview, statedMarkers } from './triggers';

/** What a stream shows of one piece of an agent's work. */
export interface WatchedWork {
  sessionId: string | null;
  cwd: string | null;
  /** In the order in which they were first given. */
  triggers: Trigger[];
  /** Those that editing tools named. Only git knows what else was written. */
  files: Set<string>;
  /** Why the agent's last turn failed, if it did. */
  failure: string | null;
}

export interface WorkListener {
  /** The piece before it, if any, has ended. */
  began(work: WatchedWork): void;
  said(actor: string, text: string): void;
  triggered?(work: WatchedWork, trigger: Trigger): void;
  zenReviewed?(call: ZenCall): void;
}

type EventOf<Kind> = Extract<ClaudeEvent, { kind: Kind }>;

const EDITING_TOOLS = new Set(['Edit', 'MultiEdit', 'Write', 'NotebookEdit']);
const MOST_FILES = 1000;

function speaker({ subagent }: ClaudeEvent): string {
  return subagent === null ? 'agent' : 'subagent';
}

/**
 * Cuts an agent's stream into pieces of work. A piece does not end at its trigger, because
 * subagents may still be editing: it ends with the stream, with the session, or when the main
 * agent starts to edit again in a later turn.
 */
export class StreamMonitor {
  private readonly stream = new ClaudeStream();
  private readonly zenCalls = new Map<string, ZenCall['input']>();
  private work: WatchedWork | null = null;
  private isHandedIn = false;

  constructor(private readonly listener: WorkListener) {}

  push(chunk: string): void {
    for (const event of this.stream.push(chunk)) this.read(event);
  }

  end(): void {
    for (const event of this.stream.end()) this.read(event);
  }

  private startsNewWork(work: WatchedWork, event: ClaudeEvent): boolean {
    if (event.subagent !== null) return false;
    if (event.kind === 'init') return (event.sessionId ?? work.sessionId) !== work.sessionId;
    return this.isHandedIn && event.kind === 'tool_use' && EDITING_TOOLS.has(event.name);
  }

  private workOf(event: ClaudeEvent): WatchedWork {
    const previous = this.work;
    if (previous && !this.startsNewWork(previous, event)) return previous;
    this.isHandedIn = false;
    this.work = {
      sessionId: event.sessionId,
      cwd: event.kind === 'init' ? event.cwd : (previous?.cwd ?? null),
      triggers: [],
      files: new Set(),
      failure: null,
    };
    this.listener.began(this.work);
    return this.work;
  }

  private read(event: ClaudeEvent): void {
    if (event.kind === 'unreadable') return this.listener.said('monitor', event.reason);
    const work = this.workOf(event);
    if (event.kind === 'text') this.readWords(work, event);
    else if (event.kind === 'tool_use') this.readCall(work, event);
    else if (event.kind === 'tool_result') this.readToolResult(event);
    else if (event.kind === 'result') this.readTurnEnd(work, event);
    else if (event.kind === 'retry') this.listener.said('agent', `Retrying: ${event.error}`);
  }

  private trigger(work: WatchedWork, triggers: Trigger[]): void {
    for (const trigger of triggers) {
      if (work.triggers.includes(trigger)) continue;
      work.triggers.push(trigger);
      this.listener.triggered?.(work, trigger);
    }
  }

  private readWords(work: WatchedWork, event: EventOf<'text'>): void {
    this.listener.said(speaker(event), event.text);
    if (event.subagent === null) this.trigger(work, statedMarkers(event.text));
  }

  private readCall(work: WatchedWork, event: EventOf<'tool_use'>): void {
    const { id, name, input } = event;
    const file = textOf(input.file_path ?? input.notebook_path);
    const subject = file || textOf(input.command ?? input.pattern ?? input.description);
    this.listener.said(speaker(event), subject ? `${name} ${subject}` : name);
    if (file && EDITING_TOOLS.has(name) && work.files.size < MOST_FILES) work.files.add(file);
    if (!endsZenReview(name, input)) return;
    this.zenCalls.set(id, input);
    this.trigger(work, ['zen_mcp_codereview']);
  }

  private readToolResult(event: EventOf<'tool_result'>): void {
    if (event.failed) this.listener.said(speaker(event), `Tool error: ${event.text}`);
    const input = this.zenCalls.get(event.id);
    if (!input) return;
    this.zenCalls.delete(event.id);
    this.listener.zenReviewed?.({ input, result: event.text });
  }

  private readTurnEnd(work: WatchedWork, event: EventOf<'result'>): void {
    if (event.subagent !== null) return;
    work.failure = event.failed ? event.text || event.subtype : null;
    if (!event.failed) this.trigger(work, statedMarkers(event.text));
    this.isHandedIn = work.triggers.length > 0;
  }
}
