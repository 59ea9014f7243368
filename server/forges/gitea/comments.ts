import * as z from 'zod';
import type { PullFacts } from '@/server/domain/pull-requests/pull-request';
import { ForgeError, type Comment, type LineComment } from '@/server/forges/forge';
import { userSchema, type Gitea } from './client';

const writtenSchema = z.object({
  id: z.number(),
  user: userSchema.nullable(),
  body: z.string(),
  html_url: z.string(),
});
const commentSchema = writtenSchema.extend({ created_at: z.coerce.date() });
const reviewSchema = writtenSchema.extend({
  state: z.string(),
  comments_count: z.number(),
  submitted_at: z.coerce.date(),
});
const onLineSchema = commentSchema.extend({
  path: z.string(),
  position: z.number(),
  original_position: z.number(),
  /** The commit that last changed the line. */
  commit_id: z.string(),
  resolver: userSchema.nullable(),
});
type OnLine = z.infer<typeof onLineSchema>;

function reviewsOf(gitea: Gitea, number: number): Promise<z.infer<typeof reviewSchema>[]> {
  return gitea.list(`pulls/${number}/reviews`, reviewSchema);
}

function linesOf(gitea: Gitea, number: number, review: { id: number }): Promise<OnLine[]> {
  return gitea.get(`pulls/${number}/reviews/${review.id}/comments`, z.array(onLineSchema));
}

/** The API names no thread, and a reply may be in another review than what it answers. */
function threadOf({ commit_id, original_position, position, path }: OnLine): string {
  return [commit_id, original_position, position, path].join(':');
}

/** A review's own text has its number among the comments only in its link. */
function sequenceOf({ url }: Comment): number {
  return Number(/\d+$/.exec(url)?.[0] ?? 0);
}

export async function readComments(gitea: Gitea, number: number): Promise<Comment[]> {
  const [account, general, allReviews] = await Promise.all([
    gitea.account(),
    gitea.list(`issues/${number}/comments`, commentSchema),
    reviewsOf(gitea, number),
  ]);
  // Only its author sees a pending review, so nothing in it has been said.
  const reviews = allReviews.filter(({ state }) => state !== 'PENDING');
  const onLines: OnLine[] = [];
  for (const review of reviews) {
    if (review.comments_count > 0) onLines.push(...(await linesOf(gitea, number, review)));
  }
  const resolved = new Set(onLines.filter(({ resolver }) => resolver).map(threadOf));

  const toComment = (written: z.infer<typeof commentSchema>): Comment => ({
    id: String(written.id),
    author: written.user?.login ?? 'Ghost',
    isOurs: written.user?.login === account,
    body: written.body,
    createdAt: written.created_at,
    url: written.html_url,
    thread: null,
  });
  return [
    ...general.map(toComment),
    ...reviews
      .filter(({ body }) => body)
      .map((review) => ({
        ...toComment({ ...review, created_at: review.submitted_at }),
        id: `review-${review.id}`,
      })),
    ...onLines.map((comment) => {
      const id = threadOf(comment);
      return { ...toComment(comment), thread: { id, isResolved: resolved.has(id) } };
    }),
  ].sort((a, b) => +a.createdAt - +b.createdAt || sequenceOf(a) - sequenceOf(b));
}

/**
 * Gitea adds a review's comments one by one to the account's pending review, and then submits that.
 * So a request that breaks off leaves some behind, and the next would publish them a second time.
 */
async function discardPendingReview(
  gitea: Gitea,
  pull: PullFacts,
  comments: LineComment[],
): Promise<void> {
  const account = await gitea.account();
  const pending = (await reviewsOf(gitea, pull.number)).filter(
    ({ state, user }) => state === 'PENDING' && user?.login === account,
  );
  const isOurs = ({ body }: OnLine): boolean =>
    /<!--\s*fixpoint/.test(body) || comments.some((comment) => comment.body === body);
  for (const review of pending) {
    // The token may be a person's own, whose draft is not ours to publish or to delete.
    if (!(await linesOf(gitea, pull.number, review)).every(isOurs)) {
      throw new ForgeError(
        `${account} has an unfinished review of ${pull.url}, which Gitea would publish with ` +
          "Fixpoint's comments. Submit or delete it there.",
        409,
      );
    }
    await gitea.send('DELETE', `pulls/${pull.number}/reviews/${review.id}`);
  }
}

/** Gitea has no ranges, so each goes under its last line. It refuses no place. */
export async function postOnLines(
  gitea: Gitea,
  pull: PullFacts,
  comments: LineComment[],
): Promise<LineComment[]> {
  if (comments.length === 0) return [];
  await discardPendingReview(gitea, pull, comments);
  await gitea.send('POST', `pulls/${pull.number}/reviews`, {
    event: 'COMMENT',
    commit_id: pull.headCommit,
    comments: comments.map(({ path, body, lines }) => ({ path, body, new_position: lines[1] })),
  });
  return [];
}
