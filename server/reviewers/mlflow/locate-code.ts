import { isTestPath } from '@/server/code/tests/test-paths';
import type { CodeFrame } from '@/server/domain/reviews/trace';
import { escapeRegExp } from '@/server/domain/words';
import type { SearchHit, Snapshot } from '@/server/git/files/snapshot';
import { withCallers, type Call } from './calls';

export type CodePlace = Pick<SearchHit, 'path' | 'line'>;

const LIBRARY = /(^|\/)(site-packages|dist-packages|node_modules|lib\/python[\d.]+)\/|^node:/;
const SOURCE = /\.(py|[cm]?[jt]sx?|java|kt|go|rb|cs|rs)$/;

function only<T>(items: T[]): T | null {
  return items.length === 1 ? (items[0] ?? null) : null;
}

/** The traced program ran somewhere else, so only the end of its path can match ours. */
function matchingPath(framePath: string, paths: string[]): string | null {
  const segments = framePath.split('/');
  for (let start = 0; start < segments.length; start += 1) {
    const ending = `/${segments.slice(start).join('/')}`;
    const matches = paths.filter((path) => `/${path}`.endsWith(ending));
    if (matches.length > 0) return matches.find((path) => `/${path}` === ending) ?? only(matches);
  }
  return null;
}

/** The trace may come from another commit, so a quoted line counts for more than its number. */
async function placeOfFrame(head: Snapshot, frame: CodeFrame): Promise<CodePlace | null> {
  if (LIBRARY.test(frame.path)) return null;
  const path = matchingPath(frame.path, [...(await head.files()).keys()]);
  if (path === null) return null;
  const lines = (await head.read(path))?.split('\n').map((line) => line.trim()) ?? [];
  if (frame.code === null) return lines[frame.line - 1] ? { path, line: frame.line } : null;
  const [line] = lines
    .flatMap((text, index) => (text === frame.code ? index + 1 : []))
    .sort((a, b) => Math.abs(a - frame.line) - Math.abs(b - frame.line));
  return line ? { path, line } : null;
}

/** Where a span is given this name, else where a function of this name is defined. */
function namePatterns(name: string): string[] {
  const literal = escapeRegExp(name);
  const quoted = `["'\`]${literal}["'\`]`;
  return [
    `([sS]pan|[tT]race)[A-Za-z_]*\\((.*name *[=:] *)?${quoted}`,
    `(^|[^A-Za-z0-9_])((def|function|func|fn) +${literal} *[(<]|(const|let) +${literal} *= *(async|function|\\(|mlflow|trace))`,
    `^[ \t]*name *[=:] *${quoted}`,
  ];
}

async function placeOfName(
  head: Snapshot,
  name: string,
  changed: Set<string>,
): Promise<CodePlace | null> {
  for (const pattern of namePatterns(name)) {
    const hits = (await head.search(pattern, { regex: true })).filter(
      ({ path }) => SOURCE.test(path) && !isTestPath(path) && !LIBRARY.test(path),
    );
    if (hits.length > 0) return only(hits) ?? only(hits.filter(({ path }) => changed.has(path)));
  }
  return null;
}

/**
 * Finds the code behind a call: by its stack trace, else by its name or its nearest caller's.
 * Where several places fit equally it gives none, since a wrong line is worse than no line.
 */
export function codeLocator(
  head: Snapshot,
  changed: Set<string>,
): (call: Call) => Promise<CodePlace | null> {
  const byName = new Map<string, CodePlace | null>();
  return async (call) => {
    for (const frame of call.span.error?.frames ?? []) {
      const place = await placeOfFrame(head, frame);
      if (place) return place;
    }
    for (const { operation } of withCallers(call)) {
      if (!byName.has(operation))
        byName.set(operation, await placeOfName(head, operation, changed));
      const place = byName.get(operation);
      if (place) return place;
    }
    return null;
  };
}
