import { once } from 'node:events';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { EXIT } from '@/server/cli/exit-status';
import { interruption } from '@/server/cli/interruption';
import { withSessionHere } from '@/server/cli/session/open-session';
import { tell } from '@/server/cli/output';
import { waitForRun } from '@/server/cli/wait-for-run';
import { createMcpServer, type Connect } from '@/server/mcp/create-server';

export async function mcp(): Promise<number> {
  const calls = new Set<Promise<unknown>>();
  // A session for each call, so that the embedded database is free while the agent works.
  const connect: Connect = (work) => {
    const call = withSessionHere((session) => work(session.api, (run) => waitForRun(session, run)));
    calls.add(call);
    return call.finally(() => calls.delete(call));
  };
  const server = serveStdio(() => createMcpServer(connect, process.cwd()), {
    onerror: (error) => tell(`fixpoint: ${error.message}`),
  });
  await Promise.race([once(process.stdin, 'end'), once(interruption(), 'abort')]);
  await Promise.allSettled(calls);
  await server.close();
  return EXIT.complete;
}
