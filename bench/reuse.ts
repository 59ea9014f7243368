import type { Usage } from '@/server/domain/runs/usage';
import { reviewChange } from '@/server/reviewers/review-change';
import { reportFindings, startScriptedModel, type Script } from '@/testing/scripted-model';
import { memoryCache, workContext } from '@/testing/work-context';
import { changeOf, modulePath, moduleSource } from './support/change';
import type { Figure } from './support/figures';

const FILES = 50;

type Spending = Pick<Usage, 'calls' | 'inputTokens'>;

/** One blocking finding in every fifth file, so that the verifier's calls count too. */
const answersAtOnce: Script = ({ reviewer, files }) => {
  const faulty = reviewer === 'value' ? files.filter((file) => file.includes('area0')) : [];
  if (faulty.length === 0) return undefined;
  return reportFindings(...faulty.map((file) => ({ file, evidence: 'return round(amount' })));
};

/** The harder case: each file of a batch then depends on all the others. */
const opensEveryFile: Script = (request) => {
  if (request.kind !== 'review' || request.turn > 0) return answersAtOnce(request);
  const paths = [...request.files, 'src/round.ts'];
  return { toolCalls: paths.map((path) => ({ name: 'read_file', input: { path } })) };
};

async function measure(name: string, script: Script): Promise<Figure[]> {
  const model = await startScriptedModel(script);
  const { repo, base, head } = changeOf(FILES);
  const cache = memoryCache();

  async function review(commit: string): Promise<Spending> {
    const context = workContext(repo.path, { env: model.env, cache });
    const nothingElse = { intent: null, attachments: [], history: async () => [], external: [] };
    const request = { base, head: commit, ...nothingElse };
    const outcome = await reviewChange(context, { ...request, reviewers: ['test', 'value'] });
    const failed = outcome.reviewers.find((reviewer) => reviewer.status === 'failed');
    if (failed) throw new Error(failed.reason);
    const { calls, inputTokens } = context.meter.spent();
    return { calls, inputTokens };
  }

  try {
    const first = await review(head);
    const sameCommit = await review(head);
    const oneFileChanged = await review(repo.commit({ [modulePath(20)]: moduleSource(20, 3) }));
    const share = oneFileChanged.inputTokens / first.inputTokens;
    return [
      {
        what: `Calls for the same commit again (model ${name})`,
        value: sameCommit.calls,
        unit: '',
        atMost: 0,
      },
      {
        what: `Input tokens after 1 of 50 files changes (model ${name})`,
        value: share * 100,
        unit: '%',
        atMost: 10,
      },
    ];
  } finally {
    await model.close();
  }
}

/** What a 50-file review costs the first time, again, and after one file changes. */
export async function reuse(): Promise<Figure[]> {
  return [
    ...(await measure('answers from the diff', answersAtOnce)),
    ...(await measure('opens every file', opensEveryFile)),
  ];
}
