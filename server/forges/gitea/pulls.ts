import * as z from 'zod';
import type { PullFacts } from '@/server/domain/pull-requests/pull-request';
import type { Forge } from '@/server/forges/forge';
import { unlessRefused } from '@/server/forges/refusals';
import { closedNumbers } from '@/server/forges/closed-numbers';
import { sha256 } from '@/server/platform/hash';
import { userSchema, type Gitea } from './client';

const branchSchema = z.object({
  label: z.string(),
  ref: z.string(),
  sha: z.string(),
  repo_id: z.number(),
  repo: z.object({ full_name: z.string() }).nullable(),
});

const issueSchema = z.object({ number: z.number(), title: z.string(), body: z.string() });

const pullSchema = issueSchema.extend({
  id: z.number(),
  html_url: z.string(),
  user: userSchema,
  state: z.enum(['open', 'closed']),
  merged: z.boolean(),
  draft: z.boolean().default(false),
  head: branchSchema,
  base: branchSchema,
  updated_at: z.string(),
  comments: z.number(),
  review_comments: z.number().default(0),
});

function factsOf({ head, base, ...pull }: z.infer<typeof pullSchema>): PullFacts {
  // Any reader can open one that has no branch, by a push to refs/for. That is trusted as a fork is.
  const hasNoBranch = pull.state === 'open' && head.ref.startsWith('refs/pull/');
  return {
    number: pull.number,
    url: pull.html_url,
    title: pull.title,
    description: pull.body,
    author: pull.user.login,
    state: pull.merged ? 'merged' : pull.state,
    isDraft: pull.draft,
    headCommit: head.sha,
    headBranch: head.label || head.ref,
    headProject: hasNoBranch ? null : (head.repo?.full_name ?? null),
    isFork: hasNoBranch || head.repo_id !== base.repo_id,
    baseBranch: base.ref,
  };
}

export async function getPull(gitea: Gitea, number: number): Promise<PullFacts> {
  return factsOf(await gitea.get(`pulls/${number}`, pullSchema));
}

export async function listOpen(gitea: Gitea): ReturnType<Forge['listOpen']> {
  const pulls = await gitea.list('pulls?state=open&sort=oldest', pullSchema);
  return pulls.map((pull) => {
    const facts = factsOf(pull);
    // The time is in whole seconds, so it cannot tell two changes in one second apart.
    const signs = [facts, pull.updated_at, pull.comments, pull.review_comments];
    return { facts, stamp: sha256(JSON.stringify(signs)) };
  });
}

/** Gitea closes issues by the same words as GitHub. */
export async function linkedIssues(
  gitea: Gitea,
  pull: PullFacts,
): ReturnType<Forge['linkedIssues']> {
  const schema = issueSchema.extend({ pull_request: z.object({}).nullish() });
  const issues = [];
  for (const number of closedNumbers(pull.description, gitea.project)) {
    const issue = await unlessRefused(gitea.get(`issues/${number}`, schema), 403, 404);
    if (issue && !issue.pull_request) issues.push({ number, title: issue.title, body: issue.body });
  }
  return issues;
}
