import { bounded } from '@/server/domain/words';

/** A `reply` is the message with which the agent ended a turn. */
export interface Said {
  kind: 'prompt' | 'plan' | 'reply';
  text: string;
}

/** When a turn began, and how many bytes the session's transcript had by then. */
export interface Turn {
  beganAt: number;
  offset: number;
}

export const LONGEST_INTENT = 20_000;
const MOST_KEPT = 8;
const LONGEST = { prompt: 6000, plan: 8000, reply: 3000 };

const HEADINGS = {
  prompt: 'Earlier, the user said',
  plan: "The agent's plan",
  reply: 'The agent answered',
};

const ASSENT =
  /^(\W*\b(y|yes|yep|yeah|ok|okay|sure|please|now|go|on|ahead|for|do|it|that|so|continue|proceed|lgtm|sounds|looks|good|great|thanks)\b)*\W*$/i;

/** A turn has one plan and one reply: the last of each. */
export function withSaid(conversation: Said[], said: Said): Said[] {
  const turnStart = conversation.findLastIndex(({ kind }) => kind === 'prompt');
  const kept = conversation.filter(({ kind }, at) => at <= turnStart || kind !== said.kind);
  return [...kept, said].slice(-MOST_KEPT);
}

/** The user's last request in their own words. A bare "yes, go ahead" is none. */
export function requestIn(conversation: Said[]): string | null {
  const prompts = conversation.filter(({ kind }) => kind === 'prompt');
  return (prompts.findLast(({ text }) => !ASSENT.test(text)) ?? prompts.at(-1))?.text ?? null;
}

/** What the reviewers are told the work is for. The agent's account of that work is left out. */
export function intentOf(conversation: Said[]): string | null {
  const latest = conversation.findLastIndex(({ kind }) => kind === 'prompt');
  const told = conversation.filter(({ kind }, at) => kind !== 'reply' || at < latest);
  if (told.length <= 1) return told[0]?.text ?? null;
  const parts = told.map((said) => {
    const heading = said === conversation[latest] ? 'The user now says' : HEADINGS[said.kind];
    return `${heading}:\n${bounded(said.text, LONGEST[said.kind])}`;
  });
  while (parts.join('\n\n').length > LONGEST_INTENT) parts.shift();
  return parts.join('\n\n');
}
