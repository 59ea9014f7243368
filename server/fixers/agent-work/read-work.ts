import { syntaxErrors } from '@/server/code/syntax';
import { isTestData, isTestPath } from '@/server/code/tests/test-paths';
import type { Objection } from '@/server/domain/runs/objections';
import type { Config } from '@/server/domain/settings/config';
import { count } from '@/server/domain/words';
import { riggedRuns } from '@/server/fixers/verify/cheats/rigged-runs';
import { examine, type Examined } from '@/server/fixers/verify/gates/examine';
import { failed, passed } from '@/server/fixers/verify/gates/gate';
import { judgeHonesty } from '@/server/fixers/verify/gates/no-cheating';
import { judgePatch } from '@/server/fixers/verify/gates/valid-patch';
import { openSnapshot } from '@/server/git/files/snapshot';
import type { Fault, Observation } from './proof-finding';

/** Named as JSON or YAML, but read by programs that allow comments, or that fill in a template. */
const DIALECT =
  /(^|\/)(([tj]sconfig[^/]*|\.?devcontainer|\.(es|ox)lintrc|\.vscode\/[^/]+)\.json|templates\/.+\.(json|ya?ml))$/;

export function examineWork(
  repo: string,
  work: { since: string; head: string; request: string | null },
): Promise<Examined> {
  const { since: base, head: commit, request: guidance } = work;
  return examine(repo, {
    base,
    commit,
    established: openSnapshot(repo, base),
    tasks: [],
    guidance,
  });
}

export async function readSyntax(work: Examined): Promise<Observation> {
  const files = work.files.filter(
    ({ path, after }) => after !== null && !isTestData(path) && !DIALECT.test(path),
  );
  const faults: Fault[] = [];
  for (const file of files) {
    const { gate } = await judgePatch({ ...work, files: [file] }, []);
    if (gate.status !== 'failed') continue;
    faults.push({
      origin: { rule: 'syntax-error', since: work.base },
      file: file.path,
      line: (await syntaxErrors(file.path, file.after ?? ''))[0]?.line,
      title: `${file.path} has a new syntax error`,
      description: gate.summary,
      suggestion: 'Correct the syntax.',
    });
  }
  const problems = faults.map(({ description }) => description);
  if (problems.length > 0) return { gates: [failed('patch', problems).gate], faults, notices: [] };
  const { gate } =
    files.length > 0
      ? await judgePatch({ ...work, files }, [])
      : passed('patch', `Nothing to parse in ${count(work.files.length, 'changed file')}.`);
  return { gates: [gate], faults, notices: [] };
}

/** What the text of the work shows of its dealings with tests. */
export interface TestEdits {
  /** Tests that were skipped or deleted, or that now expect something else. */
  weakened: Objection[];
  /** The files that say how checks run, where the work changed that. */
  settings: string[];
  /** Test code that disarms assertions or ends the run early. */
  rigged: { file: string; problem: string }[];
}

/** Unlike a fix, new work may well remove code, suppress a warning or exit, so only tests count. */
export async function readTestEdits(work: Examined, config: Config): Promise<TestEdits> {
  const { objections } = await judgeHonesty(work, config);
  const oldTests = work.files.filter(({ from, kind }) => kind !== 'added' && isTestPath(from));
  return {
    weakened: objections.filter(({ kind }) =>
      ['changed_expectation', 'deleted_test'].includes(kind),
    ),
    settings: objections.flatMap(({ kind, file }) => (kind === 'check_settings' && file) || []),
    rigged: oldTests.flatMap((file) =>
      riggedRuns({ ...work, files: [file] }).map((problem) => ({ file: file.from, problem })),
    ),
  };
}
