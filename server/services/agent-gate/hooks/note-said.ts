import {
  intentOf,
  LONGEST_INTENT,
  withSaid,
  type Said,
} from '@/server/domain/agent-work/conversation';
import { maskSecrets } from '@/server/formats/secrets';
import { redactKeys } from '@/server/platform/environment';
import type { App } from '@/server/services/app';
import { updateSession, type AgentSession } from '@/server/store/agent-gate/agent-sessions';

/** What a user or an agent said, made fit to store. */
export async function safeWords(app: App, text: string): Promise<string> {
  return (await maskSecrets(redactKeys(text, app.env))).slice(0, LONGEST_INTENT);
}

export async function noteSaid(
  app: App,
  session: AgentSession,
  { kind, text }: Said,
): Promise<AgentSession> {
  const last = session.conversation.at(-1);
  if (text.trim() === '' || (last?.kind === kind && last.text === text)) return session;
  const conversation = withSaid(session.conversation, { kind, text: await safeWords(app, text) });
  // A reply bears only on the work of the next turn.
  const intent = kind === 'reply' ? session.intent : intentOf(conversation);
  return updateSession(app.db, session, { conversation, intent });
}
