import { isTestPath } from '@/server/code/tests/test-paths';
import type { Examined } from './examine';

// How Node, Vitest, Jest, tsc, Python and Go say that a test uses a name that does not exist.
const COMPLAINTS = [
  /(?:does not provide an export named|Named export|has no exported member(?: named)?) '([\w$]+)'/g,
  /([\w$]+)\)? is not a (?:function|constructor)/g,
  /(?:cannot import name|has no attribute) '(\w+)'/g,
  /\bundefined: (?:\w+\.)?(\w+)/g,
];
const FAILED_ASSERTION = /AssertionError|ERR_ASSERTION|\bexpect\(received\)|--- FAIL|^E\s+assert /m;

function wordsIn(texts: (string | null)[]): Set<string> {
  return new Set(texts.flatMap((text) => text?.split(/[^\w$]+/) ?? []));
}

/** The name that only the fix defines, where its absence is all that a failing run shows. */
export function missingName({ files }: Examined, output: string): string | undefined {
  if (FAILED_ASSERTION.test(output)) return undefined;
  const sources = files.filter(({ path }) => !isTestPath(path));
  const before = wordsIn(sources.map((file) => file.before));
  const after = wordsIn(sources.map((file) => file.after));
  return COMPLAINTS.flatMap((complaint) => [...output.matchAll(complaint)])
    .map(([, name = '']) => name)
    .find((name) => after.has(name) && !before.has(name));
}
