// The process that does one job. Its parent ends it.
import { pathToFileURL } from 'node:url';
import { inBatches } from '@/server/domain/collections';
import { FixpointError, messageOf } from '@/server/domain/errors';
import { JOBS } from './aside';
import type { AsideReply, AsideRequest } from './messages';

const ITEMS_IN_A_MESSAGE = 100;

function send(reply: AsideReply): Promise<unknown> {
  return new Promise((sent) => process.send?.(reply, undefined, undefined, sent));
}

async function answer({ script, source, input }: AsideRequest): Promise<void> {
  await import(pathToFileURL(script).href);
  const job = JOBS.get(source);
  if (!job) throw new Error(`${script} does not define the job ${source}`);
  const rest: Record<string, unknown> = { ...(await job(input as never)) };
  for (const [list, value] of Object.entries(rest)) {
    if (!Array.isArray(value)) continue;
    for (const items of inBatches(value, ITEMS_IN_A_MESSAGE)) await send({ list, items });
    rest[list] = [];
  }
  await send({ rest });
}

process.on('message', (request: AsideRequest) => {
  answer(request).catch((error: unknown) => {
    const kind = error instanceof FixpointError ? error.kind : null;
    return send({ error: { kind, message: messageOf(error) } });
  });
});

// These reach a whole process group, and the parent still needs us while it drains.
for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => {});
