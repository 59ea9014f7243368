import type { WorkContext } from '@/server/agents/work-context';
import { grammarOf, syntaxErrors } from '@/server/code/syntax';
import { openSnapshot } from '@/server/git/files/snapshot';
import { treeOf } from '@/server/git/patches/patches';
import type { CheckRun } from '@/server/workspace/checks';
import { judgeByChecks } from '@/server/workspace/tests/judge-by-checks';
import { checkTree } from '@/server/workspace/tests/remembered-runs';
import type { Judgement, RecheckTask } from './fault';

async function judgeSyntax(repo: string, commit: string, file: string): Promise<Judgement> {
  const [error] = await syntaxErrors(file, (await openSnapshot(repo, commit).read(file)) ?? '');
  return error
    ? { verdict: 'not_resolved', reason: `${file} still does not parse, at line ${error.line}.` }
    : { verdict: 'resolved', reason: `${file} parses.` };
}

/** Judges the fixes of findings that the agent gate raised by parsing or running an agent's work. */
export async function recheckProof(
  context: WorkContext,
  after: string,
  tasks: RecheckTask[],
): Promise<Judgement[]> {
  const { repo } = context;
  let run: CheckRun | undefined;
  const judgements: Judgement[] = [];
  for (const { origin, file } of tasks.map(({ finding }) => finding)) {
    if (origin.kind === 'proof' && origin.check) {
      const request = { tree: await treeOf(repo, after), parent: after, label: 'Re-check tests' };
      judgements.push(judgeByChecks(origin, (run ??= await checkTree(context, request))));
    } else if (
      origin.kind === 'proof' &&
      origin.rule === 'syntax-error' &&
      file &&
      grammarOf(file)
    ) {
      judgements.push(await judgeSyntax(repo, after, file));
    } else {
      judgements.push({ verdict: 'cannot_tell', reason: 'Only the agent gate looks for this.' });
    }
  }
  return judgements;
}
