import { EXIT } from '@/server/cli/exit-status';
import { sourceToReview } from '@/server/cli/input/name-repository';
import { tell } from '@/server/cli/output';
import { printRun, type JsonOption } from '@/server/cli/report/print-run';
import { suggestCli } from '@/server/cli/report/suggest-cli';
import { writeOutputs, type OutputOptions } from '@/server/cli/report/write-outputs';
import { withAnswerCache } from '@/server/cli/session/answer-cache';
import { readReport, type Session } from '@/server/cli/session/session';
import { waitForVerdict } from '@/server/cli/wait-for-run';
import { FixpointError } from '@/server/domain/errors';
import type { AttachmentKind } from '@/server/domain/reviews/attachment';
import type { ReviewType } from '@/server/domain/reviews/review-type';
import { shortCommit } from '@/server/domain/words';
import type { RunReport } from '@/server/services/runs/json-report';
import { reviewPull } from './review-pull';

export type ReviewOptions = JsonOption &
  OutputOptions &
  Partial<Record<AttachmentKind, string[]>> & {
    base?: string;
    head?: string;
    uncommitted?: boolean;
    reviewers?: ReviewType[];
    config?: string;
    task?: string;
    pr?: number;
    cache?: string;
    post?: boolean;
  };

type Order = Parameters<Session['api']['runs']['start']['mutate']>[0];
export type CommonOrder = Pick<Order, 'reviewers' | 'intent' | 'config' | 'attachments'>;

async function reviewBranch(
  session: Session,
  path: string,
  options: ReviewOptions,
  order: CommonOrder,
): Promise<RunReport> {
  if (options.post)
    throw new FixpointError('bad_input', "--post needs a pull request's URL in place of the path.");
  const { base, head, uncommitted, pr: prNumber } = options;
  const source = await sourceToReview(session, path, options);
  return withAnswerCache(session, { folder: options.cache, source }, async () => {
    const run = await session.api.runs.start.mutate({
      ...order,
      base,
      head,
      uncommitted,
      prNumber,
      source,
    });
    tell(`Run ${run.id}: ${run.branch} at ${shortCommit(run.commit)}`);
    return waitForVerdict(session, run);
  });
}

/** Null where the pull request waits for a maintainer. */
async function reviewPullAt(
  session: Session,
  url: string,
  { post, cache }: ReviewOptions,
  order: CommonOrder,
): Promise<RunReport | null> {
  const { runId, problem } = await reviewPull(session, { ...order, url, post }, cache);
  if (problem) tell(`The pull request is not up to date. ${problem}`);
  return runId === null ? null : readReport(session, runId);
}

/** Reviews the pull request at `url`, or else `path`, and reports. Gives the exit status. */
export async function carryOutReview(
  session: Session,
  { path, url }: { path: string; url: string | null },
  options: ReviewOptions,
  order: CommonOrder,
): Promise<number> {
  const report = await (url
    ? reviewPullAt(session, url, options, order)
    : reviewBranch(session, path, options, order));
  if (!report) return EXIT.unfinished;
  const status = printRun(session, report, options);
  await writeOutputs(session, report.run.id, options);
  if (!options.json) await suggestCli(session, report);
  return status;
}
