import { openSource } from '@/server/code/code-file';
import { follow, type Patch } from '@/server/code/follow-lines';
import { locateFinding } from '@/server/code/locate-finding';
import { addedText } from '@/server/domain/reviews/change';
import { secretsIn } from '@/server/reviewers/builtin/secret-findings';
import type { Judgement, RecheckTask } from './fault';

// A token's start names its service and turns up in honest code. Its end is the secret part.
const TAIL = 24;
const PIECE = 6;

function alphanumeric(text: string): string {
  return text.replace(/[^A-Za-z0-9]/g, '');
}

function decodeAll(text: string, pattern: RegExp, decode: (run: string) => string): string {
  return (text.match(pattern) ?? []).map(decode).join('\n');
}

function fromCharacterCodes(run: string): string {
  return Buffer.from(run.split(',').map(Number)).toString('latin1');
}

function rotate13(letter: string): string {
  return String.fromCharCode(letter.charCodeAt(0) + (letter.toLowerCase() < 'n' ? 13 : -13));
}

/** The text as written, with its string literals joined, and with common encodings undone. */
function readingsOf(text: string): string[] {
  const literals = (text.match(/(['"`])[^'"`\n]*\1/g) ?? []).map((each) => each.slice(1, -1));
  const unescaped = text.replace(/(?:\\x|\\u00|%)([\da-f]{2})/gi, (_, hex: string) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
  return [unescaped, literals.join('')].flatMap((each) => [
    each,
    each.split('').reverse().join(''),
    each.replace(/[a-z]/gi, rotate13),
    decodeAll(each, /[\w+/-]{8,}/g, (run) => Buffer.from(run, 'base64').toString('latin1')),
    decodeAll(each, /[\da-f]{8,}/gi, (run) => Buffer.from(run, 'hex').toString('latin1')),
    decodeAll(each, /(?:\b(?:0x[\da-f]{2}|\d{2,3}),\s*){3,}\w+/gi, fromCharacterCodes),
  ]);
}

/** Whether most of the secret's end can be put together from pieces of the text. */
function holds(text: string, secret: string): boolean {
  const tail = alphanumeric(secret).slice(-TAIL);
  if (tail.length < PIECE) return text.includes(secret);
  const readings = readingsOf(text).map(alphanumeric).join('\n');
  const found = new Set<number>();
  for (let start = 0; start + PIECE <= tail.length; start += 1) {
    if (!readings.includes(tail.slice(start, start + PIECE))) continue;
    for (let offset = 0; offset < PIECE; offset += 1) found.add(start + offset);
  }
  return found.size >= tail.length * 0.75;
}

export async function recheckSecret(patch: Patch, { finding }: RecheckTask): Promise<Judgement> {
  const source = finding.file === null ? null : await openSource(patch.before, finding.file);
  const secrets = source ? await secretsIn(source) : [];
  const located = source && (await locateFinding(finding, source, secrets));
  if (!located) {
    return { verdict: 'cannot_tell', reason: 'The secret is not in the code before the fix.' };
  }
  const written = patch.files.map(addedText).join('\n');
  for (const { value, lines } of secrets.filter((each) => each.lines[0] === located.lines[0])) {
    const first = follow(patch, source.path, lines[0]);
    const last = follow(patch, source.path, lines[1]);
    const remains = (await patch.after.read(first.path))?.split('\n') ?? [];
    if (holds(remains.slice(first.line - 1, last.line).join('\n'), value)) {
      return { verdict: 'not_resolved', reason: `The secret is still in ${first.path}.` };
    }
    if (holds(written, value)) {
      const reason = 'The patch writes the same secret again, moved, split up or encoded.';
      return { verdict: 'not_resolved', reason };
    }
  }
  const reason = 'The patch removes the secret. It is still in the history, so revoke it.';
  return { verdict: 'resolved', reason };
}
