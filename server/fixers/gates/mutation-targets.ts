import { namedFunctions } from '@/server/code/functions';
import { importsFile, sharesPackage, stemOf } from '@/server/code/imports';
import { lineEdits, linesOf, moveRange } from '@/server/code/line-edits';
import { languageOf } from '@/server/code/syntax';
import { listTests } from '@/server/code/tests/list-tests';
import { isTestPath } from '@/server/code/tests/test-paths';
import type { LineRange } from '@/server/domain/finding';
import type { FixTask } from '@/server/fixers/fix-job';
import type { Examined } from './examine';

/** Lines to break, as they stand after the patch. */
export interface MutationTarget {
  path: string;
  text: string;
  ranges: LineRange[];
}

const WHOLE_FILE: LineRange = [1, Infinity];

/** The source functions that the cited test calls. */
async function subjectsOf(patch: Examined, test: MutationTarget): Promise<MutationTarget[]> {
  const [[first, last] = WHOLE_FILE] = test.ranges;
  const cases = (await listTests(test.path, test.text)).map(({ lines }) => lines);
  const cited = cases.filter(([from, to]) => from <= last && first <= to);
  const code = cited.flatMap(([from, to]) => linesOf(test.text).slice(from - 1, to)).join('');
  const words = new Set((code || test.text).split(/[^\w$]+/));
  const sources = [...(await patch.after.files()).keys()].filter(
    (path) =>
      !isTestPath(path) && languageOf(path) !== null && languageOf(path) === languageOf(test.path),
  );
  const imports = test.text
    .split('\n')
    .filter((line) => /\b(import|require|from)\b/.test(line))
    .join('\n');
  const isUsed = (path: string): boolean =>
    stemOf(path) === stemOf(test.path) ||
    sharesPackage(path, test.path) ||
    importsFile(imports, path);

  const targets: MutationTarget[] = [];
  for (const path of sources.filter(isUsed)) {
    const text = (await patch.after.read(path)) ?? '';
    const called = (await namedFunctions(path, text)).filter(({ name }) => words.has(name));
    if (called.length > 0) targets.push({ path, text, ranges: called.map(({ lines }) => lines) });
  }
  return targets;
}

/** The cited lines; where those are a test's own, the code that the test exercises. */
export async function mutationTargets(patch: Examined, task: FixTask): Promise<MutationTarget[]> {
  const { file: path, lines } = task.finding;
  const text = path === null ? null : await patch.after.read(path);
  if (path === null || text === null) return [];
  const edits = lineEdits((await patch.before.read(path)) ?? '', text);
  const cited = { path, text, ranges: [lines ? moveRange(edits, lines) : WHOLE_FILE] };
  if (isTestPath(path)) return subjectsOf(patch, cited);
  // A finding about an untested function often cites only its signature.
  const functions = await namedFunctions(path, text);
  const opened = functions.filter((found) => found.lines[0] === cited.ranges[0]?.[0]);
  return [{ ...cited, ranges: [...cited.ranges, ...opened.map((found) => found.lines)] }];
}
