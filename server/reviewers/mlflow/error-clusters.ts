import { groupsOf } from '@/server/domain/collections';
import type { SpanError } from '@/server/domain/reviews/trace';
import type { Call } from './calls';

export interface ErrorCluster {
  operation: string;
  /** What the errors have in common. */
  pattern: string;
  calls: [Call, ...Call[]];
}

const LONGEST_MESSAGE = 2000;
const LONGEST_PATTERN = 80;
const HTTP_STATUS = /(?:^|\b(?:code|status|http|error)[:= ]+)([45]\d\d)\b(?! ?m?s\b|\.\d)/i;
const QUOTED = /(?<!\w)(['"`]).*?\1(?!\w)/g;
const ADDRESS = /(?<!\S)\S*(?:@|\/[^\s/]*\/)\S*[^\s.:]/g;
const WITH_DIGIT = /[\w.-]*\d[\w.-]*/g;

export function errorText({ type, message }: SpanError): string {
  return [type, message].filter(Boolean).join(': ').slice(0, LONGEST_MESSAGE);
}

/** The opening clause that names the fault. Details follow a bracket, a dash or a late colon. */
function opening(message: string): string {
  const [sentence = ''] = message.split(/\n|\. | - |\s*[({]|\s+\[/);
  const [clause = ''] = sentence.split(': ');
  return clause.split(' ').length >= 3 ? clause : sentence;
}

/** An error without the ids, amounts and values that differ each time. An HTTP status stays. */
export function errorPattern(error: SpanError): string {
  const message = errorText({ ...error, type: null }).trim();
  const status = HTTP_STATUS.exec(message)?.[1];
  const general = opening(message.replace(QUOTED, '…').replace(ADDRESS, '…'))
    .replace(WITH_DIGIT, (word) => (word === status ? word : '…'))
    .replace(/[\s.:]+$/, '')
    .slice(0, LONGEST_PATTERN);
  const parts = [error.type, /\p{L}|\d/u.test(general) ? general : null];
  return parts.filter(Boolean).join(': ') || 'an error that its traces do not describe';
}

/** An exception marks each span that it passes through, and counts only where it began. */
function beganHere({ span, children }: Call): boolean {
  const { error } = span;
  if (!error) return false;
  const last = children.at(-1);
  const isPassedOn = (child: Call): boolean =>
    child.span.error !== null && (child === last || error.message === child.span.error.message);
  return !children.some(isPassedOn);
}

/** The largest first. */
export function clusterErrors(calls: Call[]): ErrorCluster[] {
  const failures = calls.flatMap((call) =>
    call.span.error && beganHere(call) ? { call, pattern: errorPattern(call.span.error) } : [],
  );
  return groupsOf(failures, ({ call, pattern }) => `${call.operation}\0${pattern}`)
    .map(([first, ...rest]): ErrorCluster => ({
      operation: first.call.operation,
      pattern: first.pattern,
      calls: [first.call, ...rest.map(({ call }) => call)],
    }))
    .sort((a, b) => b.calls.length - a.calls.length);
}
