import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { HookEvent } from '@/server/domain/agent-gate';
import type { Turn } from '@/server/domain/agent-work/conversation';
import { readDoings, type Doings } from '@/server/formats/claude-code/transcript';

/** When the session began, going by the age of its transcript. */
export async function sessionBeganAt({ transcript }: HookEvent): Promise<number | null> {
  const file = transcript ? await stat(transcript).catch(() => null) : null;
  return file?.birthtimeMs || null;
}

export async function turnBeginning({ transcript }: HookEvent): Promise<Turn> {
  const file = transcript ? await stat(transcript).catch(() => null) : null;
  return { beganAt: Date.now(), offset: file?.size ?? 0 };
}

async function* linesSince(path: string, { beganAt, offset }: Turn): AsyncIterable<string> {
  const file = await stat(path).catch(() => null);
  // A file's clock is coarser than the process's.
  if (!file?.isFile() || file.mtimeMs < beganAt - 1000) return;
  yield* createInterface({ input: createReadStream(path, { start: offset }) });
}

async function* linesOfTurn(transcript: string | null, turn: Turn): AsyncIterable<string> {
  if (transcript === null) return;
  const subagents = join(transcript.replace(/\.jsonl$/, ''), 'subagents');
  for (const name of await readdir(subagents, { recursive: true }).catch(() => [])) {
    if (name.endsWith('.jsonl')) yield* linesSince(join(subagents, name), { ...turn, offset: 0 });
  }
  yield* linesSince(transcript, turn);
}

/** What the agent and its subagents have done in this turn. */
export function readTurn({ transcript }: HookEvent, turn: Turn): Promise<Doings> {
  return readDoings(linesOfTurn(transcript, turn));
}
