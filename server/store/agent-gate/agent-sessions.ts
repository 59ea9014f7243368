import type { Said, Turn } from '@/server/domain/agent-work/conversation';
import type { FindingDraft } from '@/server/domain/findings/finding';
import type { ConfigLayer } from '@/server/domain/settings/config';
import type { Store } from '@/server/store/database/database';
import { fromJson } from '@/server/store/database/storable';
import type { AgentSession as SessionRow, Prisma } from '@/server/store/generated/client';

interface SessionJson {
  commandLineConfig: ConfigLayer;
  externalFindings: FindingDraft[];
  turn: Turn | null;
  conversation: Said[];
}

export type AgentSession = Omit<SessionRow, keyof SessionJson> & SessionJson;
export type SessionKey = Pick<AgentSession, 'id' | 'checkout'>;
export type SessionFields = Partial<Omit<AgentSession, keyof SessionKey | 'updatedAt'>>;

type NewSession = SessionKey &
  SessionFields &
  Pick<AgentSession, 'repositoryId' | 'settingsCommit' | 'base'>;

function toSession(row: SessionRow): AgentSession {
  return {
    ...row,
    commandLineConfig: fromJson(row.commandLineConfig),
    externalFindings: fromJson(row.externalFindings),
    turn: fromJson(row.turn),
    conversation: fromJson(row.conversation),
  };
}

function whereKey({ id, checkout }: SessionKey): Prisma.AgentSessionWhereUniqueInput {
  return { id_checkout: { id, checkout } };
}

/** Without a checkout, the one in which the session was last seen. */
export async function findSession(
  store: Store,
  id: string,
  checkout: string | null,
): Promise<AgentSession | null> {
  const row = await store.sql.agentSession.findFirst({
    where: { id, checkout: checkout ?? undefined },
    orderBy: { updatedAt: 'desc' },
  });
  return row && toSession(row);
}

/** One for each checkout that the session has worked in. */
export async function sessionsWithId(store: Store, id: string): Promise<AgentSession[]> {
  const orderBy = [{ isHome: 'desc' as const }, { checkout: 'asc' as const }];
  return (await store.sql.agentSession.findMany({ where: { id }, orderBy })).map(toSession);
}

/** Whether another agent is in mid-turn in this checkout, or has been heard from there since. */
export async function hasOtherSession(
  store: Store,
  { id, checkout }: SessionKey,
  since: Date,
): Promise<boolean> {
  const active = [{ resting: false }, { updatedAt: { gte: since } }];
  const where = { checkout, id: { not: id }, isHome: true, OR: active };
  return (await store.sql.agentSession.count({ where })) > 0;
}

export async function getSession(store: Store, key: SessionKey): Promise<AgentSession> {
  return toSession(await store.sql.agentSession.findUniqueOrThrow({ where: whereKey(key) }));
}

/** Returns the existing record if a hook or a watcher got there first. */
export async function saveSession(store: Store, session: NewSession): Promise<AgentSession> {
  const data = session as Prisma.AgentSessionCreateManyInput;
  await store.sql.agentSession.createMany({ data, skipDuplicates: true });
  return getSession(store, session);
}

export async function updateSession(
  store: Store,
  key: SessionKey,
  fields: SessionFields,
): Promise<AgentSession> {
  const data = fields as Prisma.AgentSessionUncheckedUpdateInput;
  return toSession(await store.sql.agentSession.update({ where: whereKey(key), data }));
}

/** Rises whenever anyone saves settings, in any scope. */
export async function settingsRevision(store: Store): Promise<number> {
  const { _max } = await store.sql.settingsVersion.aggregate({ _max: { id: true } });
  return _max.id ?? 0;
}

/** The identities of the findings that the session's runs made a task of, under this subject. */
export async function findingsBehindSubject(
  store: Store,
  session: AgentSession,
  subject: string,
): Promise<string[]> {
  const tasks = await store.sql.task.findMany({
    where: { repositoryId: session.repositoryId, subject, run: { sessionId: session.id } },
    select: { finding: { select: { identity: true } } },
  });
  return tasks.map(({ finding }) => finding.identity);
}
