import { extname, posix } from 'node:path';
import type { TestResult } from '@/server/domain/runs/test-results';
import type { Check } from '@/server/domain/settings/commands';
import { unbuiltModules } from '@/server/formats/test-reports/read-maven-output';
import type { ReportedTest } from '@/server/formats/test-reports/reported-test';
import type { Snapshot } from '@/server/git/files/snapshot';
import type { CommandResult } from '@/server/workspace/commands';
import type { WorkspaceContext } from '@/server/workspace/context';
import { readProduced, type Place } from '@/server/workspace/place';
import type { Workspace } from '@/server/workspace/workspace';
import { cleanResults } from './clean-results';
import { installHooks } from './install-hooks';
import { locateTests } from './locate-tests';
import { readTestReport, type ReportFormat } from './read-test-report.aside';
import { filesMatching, watchFiles } from './report-files';
import { chosenAmong, hides, type Selection } from './selection';

export interface CheckResult extends CommandResult {
  /** Null where no runner that we know reported: only the exit status counts. */
  tests: TestResult[] | null;
  /** Why `tests` may lack some, such as "wrote no report.xml". */
  reportProblem?: string;
}

/** A workspace, and the files of the commit that it was made from. */
export interface Bench {
  context: WorkspaceContext;
  workspace: Workspace;
  snapshot: Snapshot;
}

interface Report {
  place: Place;
  file: string;
  format: ReportFormat;
}

const FORMATS: Record<string, ReportFormat | undefined> = {
  '.json': 'hook',
  '.go': 'go',
  '.cargo': 'cargo',
  '.xml': 'junit',
};

/** A pom below `src` is some test's fixture. */
function mavenReports(paths: string[]): string[] {
  return paths
    .filter((path) => posix.basename(path) === 'pom.xml' && !/(^|\/)src\/(test|it)\//.test(path))
    .flatMap((pom) =>
      ['surefire', 'failsafe'].map((plugin) =>
        posix.join(posix.dirname(pom), `target/${plugin}-reports/TEST-*.xml`),
      ),
    );
}

async function readReports(
  reports: Report[],
  signal: AbortSignal,
): Promise<{ found: ReportedTest[][]; bad?: string }> {
  const found: ReportedTest[][] = [];
  let bad: string | undefined;
  for (const { place, file, format } of reports) {
    const bytes = await readProduced(place, file);
    const read =
      bytes && (await readTestReport({ format, bytes }, { bytes: bytes.length, signal }));
    if (!read?.tests) bad = 'wrote a report that cannot be read';
    // Go and Cargo leave a report even where they stop at a broken manifest.
    else if (read.tests.length > 0 || !['go', 'cargo'].includes(format)) found.push(read.tests);
  }
  return { found, bad };
}

async function runWithHooks(
  { context, workspace, snapshot }: Bench,
  check: Check,
  selection: Selection | null,
): Promise<CheckResult> {
  const { root } = workspace;
  const paths = [...(await snapshot.files()).keys()];
  const hooks = check.junit ? null : await installHooks(workspace, { paths, selection });
  const written = await watchFiles(root, check.junit ? [check.junit] : mavenReports(paths));
  const result = await workspace.run(check.run, { env: hooks?.env });

  const reports = (await written()).map((file): Report => {
    const isSurefire = hooks && file.includes('surefire-reports/');
    return { place: root, file, format: isSurefire ? 'surefire' : 'junit' };
  });
  for (const file of hooks ? await filesMatching(hooks.folder, 'reports/*') : []) {
    const format = FORMATS[extname(file)];
    if (hooks && format) reports.push({ place: hooks.folder, file, format });
  }
  const { found, bad } = await readReports(reports, context.signal);
  const unbuilt = result.passed ? [] : unbuiltModules(result.output);
  const unwritten = check.junit && reports.length === 0 ? `wrote no ${check.junit}` : undefined;
  const reportProblem = bad ?? unwritten;
  const explained = { ...result, ...(reportProblem && { reportProblem }) };
  if (found.length + unbuilt.length === 0) return { ...explained, tests: null };

  const located = await locateTests([...found.flat(), ...unbuilt], { snapshot, root: root.seenAt });
  return { ...explained, tests: await cleanResults(context, root.seenAt, located) };
}

/** Runs a check's line, and learns each test's result where its runner is one that we know. */
export function runCheck(bench: Bench, check: Check): Promise<CheckResult> {
  return runWithHooks(bench, check, null);
}

/** A pytest test without its parameters, which may differ from one run to the next. */
function functionOf({ file, name }: TestResult): string {
  return JSON.stringify([file, name.split('[')[0]]);
}

function accountsFor(results: TestResult[], { tests }: Selection): boolean {
  const functions = new Set(results.filter(({ runner }) => runner === 'pytest').map(functionOf));
  const statuses = new Map(results.map(({ id, status }) => [id, status]));
  const failures = results.filter(({ unloaded }) => unloaded);
  const hasRun = ({ id, status }: TestResult): boolean =>
    statuses.has(id) && (statuses.get(id) !== 'skipped' || status === 'skipped');
  const isAccountedFor = (test: TestResult): boolean =>
    hasRun(test) ||
    (!statuses.has(test.id) && functions.has(functionOf(test))) ||
    (test.unloaded === true && results.some((result) => hides(test, result))) ||
    failures.some((failure) => hides(failure, test));
  return tests.every(isAccountedFor);
}

/**
 * Runs a check's line with its runners held to the chosen tests, and gives those tests' results.
 * Its exit status then says little: a coverage threshold, for one, will fail. Where the runner
 * cannot be held to them, or passes over one, the whole check runs.
 */
export async function runChosenTests(
  bench: Bench,
  check: Check,
  selection: Selection,
): Promise<CheckResult> {
  const canNarrow = selection.tests.every(({ runner }) => runner !== 'junit');
  let result = await runWithHooks(bench, check, canNarrow ? selection : null);
  if (canNarrow && !result.timedOut && !accountsFor(result.tests ?? [], selection)) {
    result = await runCheck(bench, check);
  }
  return { ...result, tests: result.tests && chosenAmong(result.tests, selection) };
}
