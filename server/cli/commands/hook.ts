import { EXIT } from '@/server/cli/exit-status';
import { answerPayload } from '@/server/cli/hook/answer-payload';
import { withSessionHere } from '@/server/cli/session/open-session';
import { print } from '@/server/cli/output';
import { messageOf } from '@/server/domain/errors';
import { createLogger } from '@/server/platform/logger';

/** Git's hook has detached this process, so it can do the review itself where no server runs. */
async function reviewCommit(commit: string): Promise<void> {
  const cwd = process.cwd();
  try {
    await withSessionHere(async (session) => {
      const run = await session.api.gate.commit.mutate({ cwd, commit });
      if (!run) return;
      print(`Run ${run.id}: ${run.branch}`);
      await session.work(run.id);
    });
  } catch (error) {
    const log = createLogger(process.env, { echo: false });
    log.warn({ cwd, commit }, `The commit was not reviewed. ${messageOf(error)}`);
    throw error;
  }
}

export async function hook({ commit }: { commit?: string }): Promise<number> {
  if (commit === undefined) await answerPayload();
  else if (!process.env.FIXPOINT_FIXER) await reviewCommit(commit);
  return EXIT.complete;
}
