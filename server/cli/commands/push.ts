import { EXIT } from '@/server/cli/exit-status';
import { withSession } from '@/server/cli/session/open-session';
import { printJson, tell } from '@/server/cli/output';
import type { JsonOption } from '@/server/cli/report/print-run';

export async function push(runId: string, { json }: JsonOption): Promise<number> {
  const result = await withSession(({ api }) => api.runs.push.mutate({ runId }));
  const { message, patch } = result;
  tell(message);
  if (json) printJson(result);
  // A patch must keep every byte, and some of them could drive a terminal.
  else if (patch && process.stdout.isTTY) tell(`For the patch: fixpoint push ${runId} > fix.patch`);
  else if (patch) process.stdout.write(Buffer.from(patch, 'base64'));
  return patch === null ? EXIT.complete : EXIT.blocked;
}
