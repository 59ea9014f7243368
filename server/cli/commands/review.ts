// Kept light: the embedded database starts first, and the rest is loaded while it does.
import { readConfigFile, readReportFile } from '@/server/cli/input/read-user-file';
import type { CommonOrder, ReviewOptions } from '@/server/cli/review/carry-out-review';
import { withSession } from '@/server/cli/session/open-session';
import { FixpointError } from '@/server/domain/errors';
import { ATTACHMENT_KINDS } from '@/server/domain/reviews/attachment';
import { isPullRequestUrl, pullRequestUrl } from '@/server/forges/sites';
import { isCloneUrl } from '@/server/git/clones/clone-url';

const RANGE_FLAGS = ['base', 'head', 'uncommitted'] as const;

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

/** A clone has no checked-out branch that `--pr` could be a label for. */
function pullNamedBy(path: string, { pr, ...options }: ReviewOptions): string | null {
  const isNumbered = pr !== undefined && !options.head && isCloneUrl(path);
  if (!isNumbered && !isPullRequestUrl(path)) return null;
  const given = RANGE_FLAGS.find((name) => options[name] !== undefined);
  if (given) {
    const message = `A pull request says what to review. Leave out --${given}.`;
    throw new FixpointError('bad_input', message);
  }
  return isNumbered && !isPullRequestUrl(path) ? pullRequestUrl(path, pr, process.env) : path;
}

export async function review(path: string, options: ReviewOptions): Promise<number> {
  const url = pullNamedBy(path, options);
  const order = {
    reviewers: options.reviewers,
    intent: options.task,
    config: options.config ? await readConfigFile(options.config) : undefined,
    attachments: await readAttachments(options),
  };
  const load = (): Promise<typeof import('@/server/cli/review/carry-out-review')> =>
    import('@/server/cli/review/carry-out-review');
  async function prepare(): Promise<void> {
    const [{ prepareToReview }] = await Promise.all([
      import('@/server/services/runs/prepare-to-review'),
      load(),
    ]);
    await prepareToReview(path);
  }
  return withSession(
    async (session) => (await load()).carryOutReview(session, { path, url }, options, order),
    { prepare },
  );
}
