import type { AgentRef, HookEvent, WorkStart } from '@/server/domain/agent-gate';
import type { ConfigLayer } from '@/server/domain/settings/config';
import { findCheckout, fingerprintCheckout } from '@/server/git/ranges/agent-checkout';
import { guessStart } from '@/server/git/ranges/work-start';
import type { App } from '@/server/services/app';
import { addRepository } from '@/server/services/repositories/add-repository';
import { twinNotices } from '@/server/services/repositories/find-repository';
import { resolveConfig, type ResolvedConfig } from '@/server/services/settings/resolve-config';
import {
  findSession,
  getSession,
  saveSession,
  sessionsWithId,
  settingsRevision,
  updateSession,
  type AgentSession,
} from '@/server/store/agent-gate/agent-sessions';
import { getRepository, lockRepository, type Repository } from '@/server/store/repositories';
import { getRun, type Run } from '@/server/store/runs/runs';
import { trustRevision } from '@/server/store/trust';
import { passingText } from './hooks/feedback';
import { sessionBeganAt } from './hooks/read-transcript';

/** Stands as the actor of what the gate does. */
export const GATE = 'gate';

export interface AgentWork {
  session: AgentSession;
  /** The run of the current piece of work. Null until the agent first finishes that piece. */
  run: Run | null;
}

export type GatedWork = AgentWork & { settings: ResolvedConfig };

/** Work that passed, or that a person dismissed or waived, is not held against the agent again. */
function closePiece(app: App, session: AgentSession, run: Run): Promise<AgentSession> {
  return app.db.transaction(async (tx) => {
    await lockRepository(tx, session.repositoryId);
    const fresh = await getSession(tx, session);
    if (fresh.runId !== run.id || fresh.taskId === null) return fresh;
    const externalFindings = fresh.externalFindings.slice(run.externalFindings.length);
    const zenReviewed = externalFindings.length > 0;
    const next = { base: run.commit, taskId: null, blocks: 0, externalFindings, zenReviewed };
    const untold = [...fresh.untold, ...passingText(app, run)];
    return updateSession(tx, session, { ...next, untold });
  });
}

export async function workOf(app: App, session: AgentSession): Promise<AgentWork> {
  if (session.taskId === null || session.runId === null) return { session, run: null };
  const run = await getRun(app.db, session.runId);
  return run.state === 'complete'
    ? workOf(app, await closePiece(app, session, run))
    : { session, run };
}

/** An agent that has left its repository is still held to what it did there. */
export async function findWork(app: App, agent: AgentRef): Promise<AgentWork | null> {
  const session = await findSession(app.db, agent.sessionId, findCheckout(agent.cwd));
  return session && workOf(app, session);
}

/** The session's work in each of its checkouts that is still there. */
export async function worksOfSession(app: App, sessionId: string): Promise<AgentWork[]> {
  const sessions = await sessionsWithId(app.db, sessionId);
  const present = sessions.filter(({ checkout }) => findCheckout(checkout) === checkout);
  return Promise.all(present.map((session) => workOf(app, session)));
}

interface Arrival extends AgentRef {
  known: AgentWork | null;
  /** Asked only for a session that is new to the gate. */
  start: (checkout: string) => Promise<WorkStart>;
  config?: ConfigLayer;
}

async function settingsFor(
  app: App,
  scope: { repository: Repository; base: string; commandLine: ConfigLayer },
): Promise<ResolvedConfig> {
  const resolved = await resolveConfig(app, scope);
  const ofTwin = await twinNotices(app, scope.repository);
  return { ...resolved, warnings: [...ofTwin, ...resolved.warnings] };
}

/** The agent's work with today's settings, or null where those switch the gate off. */
export async function takeUpWork(app: App, arrival: Arrival): Promise<GatedWork | null> {
  const { known } = arrival;
  const commandLine = arrival.config ?? known?.session.commandLineConfig ?? {};
  if (known) {
    const repository = await getRepository(app.db, known.session.repositoryId);
    const base = known.session.settingsCommit;
    const settings = await settingsFor(app, { repository, base, commandLine });
    return settings.config.enabled ? { ...known, settings } : null;
  }
  const { repository, checkout } = await addRepository(app, arrival.cwd);
  const start = await arrival.start(checkout);
  const settings = await settingsFor(app, {
    repository,
    base: start.settingsCommit,
    commandLine,
  });
  if (!settings.config.enabled) return null;
  const key = { id: arrival.sessionId, checkout };
  const session = await saveSession(app.db, { ...key, ...start, repositoryId: repository.id });
  return { ...(await workOf(app, session)), settings };
}

/** For a hook that may be the first that the gate hears of its session. */
export function takeUpMidway(
  app: App,
  event: HookEvent,
  known: AgentWork | null,
): Promise<GatedWork | null> {
  const start = async (checkout: string): Promise<WorkStart> =>
    guessStart(checkout, await sessionBeganAt(event));
  return takeUpWork(app, { ...event, known, start });
}

/** While this stays the same, so does the gate's answer. */
export async function fingerprint(app: App, checkout: string): Promise<string> {
  const parts = await Promise.all([
    settingsRevision(app.db),
    trustRevision(app.db),
    fingerprintCheckout(checkout),
  ]);
  return parts.join(' ');
}
