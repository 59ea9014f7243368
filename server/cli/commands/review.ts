import { withAnswerCache } from '@/server/cli/session/answer-cache';
import { EXIT } from '@/server/cli/exit-status';
import { sourceToReview } from '@/server/cli/input/name-repository';
import { withSession } from '@/server/cli/session/open-session';
import { tell } from '@/server/cli/output';
import { printRun, type JsonOption } from '@/server/cli/report/print-run';
import { readConfigFile, readReportFile } from '@/server/cli/input/read-user-file';
import { refuseForPull, reviewPull } from '@/server/cli/review-pull';
import { readReport, type Session } from '@/server/cli/session/session';
import { suggestCli } from '@/server/cli/report/suggest-cli';
import { waitForVerdict } from '@/server/cli/wait-for-run';
import { writeOutputs, type OutputOptions } from '@/server/cli/report/write-outputs';
import { ATTACHMENT_KINDS, type AttachmentKind } from '@/server/domain/reviews/attachment';
import { FixpointError } from '@/server/domain/errors';
import type { ReviewType } from '@/server/domain/reviews/review-type';
import { shortCommit } from '@/server/domain/words';
import { isPullRequestUrl, pullRequestUrl } from '@/server/forges/sites';
import { isCloneUrl } from '@/server/git/clones/clone-url';
import type { RunReport } from '@/server/services/runs/json-report';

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
type CommonOrder = Pick<Order, 'reviewers' | 'intent' | 'config' | 'attachments'>;

function readAttachments(options: ReviewOptions): Promise<CommonOrder['attachments']> {
  return Promise.all(
    ATTACHMENT_KINDS.flatMap((kind) =>
      (options[kind] ?? []).map(async (name) => ({
        kind,
        name,
        ...(await readReportFile(kind, name)),
      })),
    ),
  );
}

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

/** A clone has no checked-out branch that `--pr` could be a label for. */
function pullNamedBy(path: string, { pr, ...options }: ReviewOptions): string | null {
  const isNumbered = pr !== undefined && !options.head && isCloneUrl(path);
  if (!isNumbered && !isPullRequestUrl(path)) return null;
  refuseForPull(options);
  return isNumbered && !isPullRequestUrl(path) ? pullRequestUrl(path, pr, process.env) : path;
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

async function prepare(): Promise<void> {
  await (await import('@/server/services/runs/prepare-to-review')).prepareToReview();
}

export async function review(path: string, options: ReviewOptions): Promise<number> {
  const url = pullNamedBy(path, options);
  const order = {
    reviewers: options.reviewers,
    intent: options.task,
    config: options.config ? await readConfigFile(options.config) : undefined,
    attachments: await readAttachments(options),
  };
  const work = async (session: Session): Promise<number> => {
    const report = await (url
      ? reviewPullAt(session, url, options, order)
      : reviewBranch(session, path, options, order));
    if (!report) return EXIT.unfinished;
    const status = printRun(session, report, options);
    await writeOutputs(session, report.run.id, options);
    if (!options.json) await suggestCli(session, report);
    return status;
  };
  return withSession(work, { prepare });
}
