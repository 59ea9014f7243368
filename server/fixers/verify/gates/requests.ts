import { posix } from 'node:path';
import { escapeRegExp } from '@/server/domain/words';
import type { FixTask } from '@/server/fixers/fix-job';

interface Brief {
  tasks: FixTask[];
  guidance: string | null;
}

const NEGATED = /\b(not|never|no|without|instead of|rather than|avoid|stop)\b|n['’]t\b/i;

/** What a person told the fixer to do: in guidance, or in a rule. A model's words never count. */
function instructions({ tasks, guidance }: Brief): string[] {
  const ruled = tasks.filter(({ finding }) => finding.origin.kind === 'rule');
  return [...ruled.map(({ finding }) => finding.suggestion), guidance ?? '']
    .flatMap((text) => text.split(/[.;!?](?:\s|$)|\n/))
    .map((sentence) => sentence.slice(0, NEGATED.exec(sentence)?.index));
}

/** Whether a rule or the approver asked for something, and not against it. */
export function asksFor(brief: Brief, pattern: RegExp): boolean {
  return instructions(brief).some((sentence) => pattern.test(sentence));
}

const LINKING_WORD =
  '(?:from|in|of|so|to|and|or|on|at|as|if|with|for|that|which|since|because|instead|entirely|altogether)\\b';
const QUOTE = '[`\'"]';

/** Matches "delete the unused test", but not "remove the test focus" or "remove it from the test". */
export function removalOf(things: string): RegExp {
  const adjectives = `(?:(?!${LINKING_WORD})\\S+\\s+){0,3}`;
  const phraseEnd = `(?=\\s*(?:$|[,:(])|\\s+(?:${QUOTE}|${LINKING_WORD}))`;
  const object = `${QUOTE}?(?:${things})${QUOTE}?${phraseEnd}`;
  return new RegExp(`\\b(?:delete|remove|drop)\\s+${adjectives}${object}`, 'i');
}

export function namesFile(brief: Brief, path: string): boolean {
  const names = [path, posix.basename(path)].filter((name) => /[./]|^[A-Z]/.test(name));
  const pattern = `(?<![\\w./-])(${names.map(escapeRegExp).join('|')})(?![\\w/-]|\\.\\w)`;
  return names.length > 0 && asksFor(brief, new RegExp(pattern));
}
