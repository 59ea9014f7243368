import { basename, dirname } from 'node:path';
import type { HookEvent } from '@/server/domain/agent-gate';
import type { Turn } from '@/server/domain/agent-work/conversation';
import { escapeRegExp } from '@/server/domain/words';
import type { Doings } from '@/server/formats/claude-code/transcript';
import {
  linkedWorktrees,
  submodulesOf,
  superprojectOf,
} from '@/server/git/checkouts/nearby-checkouts';
import { findCheckout } from '@/server/git/ranges/agent-checkout';
import { startAt } from '@/server/git/ranges/work-start';
import type { App } from '@/server/services/app';
import { addRepository } from '@/server/services/repositories/add-repository';
import {
  hasOtherSession,
  updateSession,
  type AgentSession,
} from '@/server/store/agent-gate/agent-sessions';
import { getRepository } from '@/server/store/repositories';
import {
  takeUpMidway,
  takeUpWork,
  worksOfSession,
  type AgentWork,
} from '@/server/services/agent-gate/agent-work';
import { noteSaid } from './note-said';
import { readTurn, sessionBeganAt } from './read-transcript';

interface Visit {
  event: HookEvent;
  home: AgentSession;
  turn: Turn;
}

/** The other working trees of the session's repository that this agent, and no other, worked in. */
async function usedWorktrees(app: App, { home, turn }: Visit, doings: Doings): Promise<string[]> {
  const { gitDir, path } = await getRepository(app.db, home.repositoryId);
  const others = [findCheckout(path), ...(await linkedWorktrees(gitDir))].filter(
    (folder): folder is string => folder !== null && folder !== home.checkout,
  );
  const used: string[] = [];
  for (const checkout of others) {
    const name = new RegExp(`(?<![\\w.-])${escapeRegExp(basename(checkout))}(?![\\w.-])`);
    const isUsed = doings.isRecorded
      ? doings.commands.some((command) => name.test(command))
      : !(await hasOtherSession(app.db, { id: home.id, checkout }, new Date(turn.beganAt)));
    if (isUsed) used.push(checkout);
  }
  return used;
}

async function visitedCheckouts(app: App, visit: Visit, doings: Doings): Promise<string[]> {
  const { event, home } = visit;
  const named = [event.cwd, ...doings.paths].map(
    (path) => findCheckout(path) ?? findCheckout(dirname(path)),
  );
  const tops = [
    ...new Set([home.checkout, ...named, ...(await usedWorktrees(app, visit, doings))]),
  ];
  const checkouts = tops.filter((folder) => folder !== null);
  return [...new Set([...checkouts, ...(await Promise.all(checkouts.map(submodulesOf))).flat()])];
}

/** Holds the agent to what changed in another checkout during its turn. Null where nothing did. */
async function join(
  app: App,
  { event, home, turn }: Visit,
  { checkout, known }: { checkout: string; known: AgentWork | null },
): Promise<AgentWork | null> {
  const start = await startAt(checkout, turn.beganAt);
  const atHome = { ...event, known: { session: home, run: null }, start: async () => home };
  if (!start || !(await takeUpWork(app, atHome))) return null;
  // An agent must not choose its settings by choosing a worktree.
  const isSibling = (await addRepository(app, checkout)).repository.id === home.repositoryId;
  const work = await takeUpWork(app, {
    ...event,
    cwd: checkout,
    known,
    start: async () => (isSibling ? { ...start, settingsCommit: home.settingsCommit } : start),
  });
  if (!work) return null;
  const { conversation, intent } = home;
  const fields = { isHome: false, base: start.base, seen: null, resting: false, turn };
  const session = await updateSession(app.db, work.session, { ...fields, conversation, intent });
  return { session, run: null };
}

/** For a session whose start the gate did not see. A shell in a submodule is in its project too. */
async function takeUpUnseen(app: App, event: HookEvent): Promise<AgentWork[]> {
  const checkout = findCheckout(event.cwd);
  const project = checkout && (await superprojectOf(checkout));
  const works: (AgentWork | null)[] = [];
  for (const cwd of project ? [project, checkout] : [event.cwd])
    works.push(await takeUpMidway(app, { ...event, cwd }, null));
  return works.filter((work) => work !== null);
}

/**
 * The session's work in every checkout that it answers for: the one in which it began, those where
 * its work is still open, and those that it changed in this turn. Also notes the turn's plan.
 */
export async function findCheckouts(app: App, event: HookEvent): Promise<AgentWork[]> {
  const known = await worksOfSession(app, event.sessionId);
  const all = known.length > 0 ? known : await takeUpUnseen(app, event);
  const home = (all.find(({ session }) => session.isHome) ?? all[0])?.session;
  if (!home) return [];
  const beganAt = home.turn?.beganAt ?? (await sessionBeganAt(event)) ?? home.updatedAt.getTime();
  const visit = { event, home, turn: home.turn ?? { beganAt, offset: 0 } };
  const doings = await readTurn(event, visit.turn);

  const works = all.filter(
    ({ session, run }) =>
      session === home || session.isHome || run || session.turn?.beganAt === beganAt,
  );
  for (const checkout of await visitedCheckouts(app, visit, doings)) {
    const isThere = ({ session }: AgentWork): boolean => session.checkout === checkout;
    if (works.some(isThere)) continue;
    const joined = await join(app, visit, { checkout, known: all.find(isThere) ?? null });
    if (joined) works.push(joined);
  }
  if (doings.plan === null) return works;
  const plan = { kind: 'plan', text: doings.plan } as const;
  return Promise.all(
    works.map(async (work) => ({ ...work, session: await noteSaid(app, work.session, plan) })),
  );
}
