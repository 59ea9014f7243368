import { setTimeout as sleep } from 'node:timers/promises';
import { LONGEST_INTENT } from '@/server/domain/agent-work/conversation';
import { FixpointError } from '@/server/domain/errors';
import type { PullFacts } from '@/server/domain/pull-requests/pull-request';
import { REVIEW_TYPES } from '@/server/domain/reviews/review-type';
import { bounded, shortCommit } from '@/server/domain/words';
import { ForgeError, type Forge } from '@/server/forges/forge';
import { maskSecrets } from '@/server/formats/secrets';
import { listChanges } from '@/server/git/changes/list-changes';
import { fetchRefs } from '@/server/git/clones/clone';
import { forkPoint } from '@/server/git/ranges/default-base';
import { resolveCommit } from '@/server/git/refs';
import { tryGit } from '@/server/git/run-git';
import type { App } from '@/server/services/app';
import { keepCommits } from '@/server/services/runs/keep-commits';
import { queueRun, type ReviewOrder } from '@/server/services/runs/start-review';
import { resolveConfig } from '@/server/services/settings/resolve-config';
import { whoWouldWork } from '@/server/services/settings/who-would-work';
import {
  queueSync,
  refOf,
  updatePull,
  type Pull,
} from '@/server/store/pull-requests/pull-requests';
import { getRepository, lockRepository } from '@/server/store/repositories';
import { withAttachments } from '@/server/store/runs/attachments';
import type { Run } from '@/server/store/runs/runs';
import { readConversation } from './conversation';

const PULL_TRIGGER = 'pull_request';

/** A forge names a new head a moment before git can fetch it. */
const FETCH_TRIES = 5;

export type PullOrder = Pick<ReviewOrder, 'reviewers' | 'attachments' | 'intent'> & {
  /** A maintainer wants this review, so it is made anew, and may spend money on a fork's code. */
  isAsked: boolean;
};

function refsOf(number: number): { head: string; target: string } {
  const prefix = `refs/fixpoint/pulls/${number}`;
  return { head: `${prefix}/head`, target: `${prefix}/target` };
}

export async function releaseRefs(repo: string, number: number): Promise<void> {
  const input = Object.values(refsOf(number)).map((ref) => `delete ${ref}\n`);
  await tryGit(repo, ['update-ref', '--stdin'], { input: input.join('') });
}

/** Gives the tip of the target branch. */
async function fetchPull(
  forge: Forge,
  repo: string,
  facts: PullFacts,
  tries = FETCH_TRIES,
): Promise<string> {
  const { number, baseBranch, headCommit } = facts;
  const refs = refsOf(number);
  await fetchRefs(repo, await forge.gitAccess(), [
    `+${forge.headRef(number)}:${refs.head}`,
    `+refs/heads/${baseBranch}:${refs.target}`,
  ]);
  const [head, target] = await Promise.all([
    resolveCommit(repo, headCommit),
    resolveCommit(repo, refs.target),
  ]);
  if (head && target) return target;
  if (tries > 1) return sleep(1000).then(() => fetchPull(forge, repo, facts, tries - 1));
  const message = `The forge does not offer commit ${shortCommit(headCommit)} yet. Try again in a moment.`;
  throw new ForgeError(message, null);
}

async function intentOf(forge: Forge, facts: PullFacts, task?: string): Promise<string> {
  const issues = (await forge.linkedIssues(facts)).map(
    ({ number, title, body }) => `It is to close issue ${number}: ${title}\n\n${body}`,
  );
  const parts = [task, facts.title, facts.description, ...issues].filter(Boolean);
  // Each part keeps its start, however long another is.
  const share = Math.floor(LONGEST_INTENT / parts.length);
  const masked = await Promise.all(parts.map((part = '') => maskSecrets(part.trim())));
  return masked.map((part) => bounded(part, share)).join('\n\n');
}

/** A commit that our summary speaks of has had a maintainer's word, perhaps in another CI job. */
async function isVouchedFor(forge: Forge, facts: PullFacts): Promise<boolean> {
  if (await forge.mayWrite(facts.author)) return true;
  const { summary } = readConversation(await forge.comments(facts.number));
  return summary?.mark.commit === facts.headCommit;
}

/** Whether a run is a look at the pull request as it stands, or at it with our own fix on top. */
export function speaksFor(run: Run, { facts, reviewedTarget }: Pull): boolean {
  return (
    reviewedTarget === facts.baseBranch && [run.fixStart, run.fixCommit].includes(facts.headCommit)
  );
}

/** Fetches a pull request and queues its review. Null where that must wait for a maintainer. */
export async function startPullReview(
  app: App,
  actor: string,
  { forge, pull }: { forge: Forge; pull: Pull },
  order: PullOrder,
): Promise<Run | null> {
  const { facts, topicId, config: commandLine } = pull;
  if (facts.state !== 'open') {
    const message = `Pull request ${facts.number} is ${facts.state}. Only an open one can be reviewed.`;
    throw new FixpointError('bad_input', message);
  }
  const repository = await getRepository(app.db, pull.repositoryId);
  const repo = repository.path;
  const target = await fetchPull(forge, repo, facts);
  // From the target's tip, since an author could branch off a commit with looser settings.
  const resolved = await resolveConfig(app, { repository, base: target, commandLine, pull: facts });
  const { names } = whoWouldWork(app, resolved.config, (models) =>
    models.for('review').map(({ id }) => id),
  );
  const mustWait = facts.isFork && names.length > 0 && !order.isAsked;
  if (mustWait && !(await isVouchedFor(forge, facts))) return null;

  const head = facts.headCommit;
  const base = await forkPoint(repo, head, { name: facts.baseBranch, commits: [target] });
  if ((await listChanges(repo, { base, head })).length === 0)
    throw new FixpointError('bad_input', `It does not differ from ${facts.baseBranch}.`);
  const fields = {
    repositoryId: repository.id,
    topicId,
    title: await maskSecrets(facts.title),
    trigger: PULL_TRIGGER,
    intent: await intentOf(forge, facts, order.intent),
    prNumber: facts.number,
    branch: `pull/${facts.number}`,
    onBranch: false,
    checkout: repo,
    baseCommit: base,
    commit: head,
    settingsCommit: target,
    uncommitted: false,
    reviewers: REVIEW_TYPES.filter((type) => order.reviewers?.includes(type) ?? true),
    settings: resolved.config,
    commandLineConfig: commandLine,
    warnings: resolved.warnings,
  };
  const run = await withAttachments(app.db, order.attachments ?? [], async (tx) => {
    await lockRepository(tx, repository.id);
    await updatePull(tx, topicId, {
      reviewedTarget: facts.baseBranch,
      restingAt: null,
      notice: null,
    });
    const queued = await queueRun(tx, fields, { actor });
    await queueSync(tx, refOf(pull), { runId: queued.id });
    return queued;
  });
  await keepCommits(app, run);
  app.log.info({ runId: run.id, branch: run.branch, commit: run.commit }, 'review queued');
  return run;
}
