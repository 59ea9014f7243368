import { posix } from 'node:path';
import * as z from 'zod';
import { runnableLanguageOf } from '@/server/code/syntax';
import { isTestData, isTestPath } from '@/server/code/tests/test-paths';
import type { Demonstration } from '@/server/domain/findings/demonstration';
import type { FindingDraft } from '@/server/domain/findings/finding';
import type { TestResult } from '@/server/domain/runs/test-results';
import { openSnapshot } from '@/server/git/files/snapshot';
import { draftCommit, writeFile } from '@/server/git/patches/patches';
import { withBench } from '@/server/workspace/checks';
import { confirmOn, failedTests } from '@/server/workspace/tests/flakes';
import { dependentsOf } from '@/server/workspace/tests/related-tests';
import { remembered } from '@/server/workspace/tests/remembered-runs';
import type { Selection } from '@/server/workspace/tests/selection';
import { failing, patchTo } from './shown-finding';
import { passingIn, type Subject } from './subject';

export const writtenTestSchema = z.object({
  path: z.string().describe("A new file, from the repository's root."),
  content: z.string(),
  failure: z.string().describe('A few words that the test prints when it fails for this fault.'),
});
export type WrittenTest = z.infer<typeof writtenTestSchema>;

export type Reproduced =
  { demonstration: Demonstration } | { demonstration: null; problem: string };

const PLAIN_PATH = /^(?:[\w@+][\w.@+-]*\/)*[\w][\w.-]*$/;
const NEVER_STARTED =
  /\b(Import|ModuleNotFound|Syntax|Indentation|Name|Reference|NoClassDefFound)Error\b|Cannot find (module|package)|ERR_MODULE_NOT_FOUND|fixture '\w+' not found/;
const NOT_YET_THERE =
  /is not a (function|constructor)|has no attribute|unexpected keyword argument/;

interface Trial {
  /** The file's own tests, and whatever could not be loaded because of it. */
  tests: TestResult[];
  changesFiles: boolean;
}

/** Pytest quotes the test's source too, where any words could stand. */
function saidBy({ runner, message = '' }: TestResult): string {
  return runner === 'pytest' ? (message.match(/^E .*/gm) ?? []).join('\n') : message;
}

/** Cargo and Maven cannot be held to a file whose tests they have not named yet. */
function selectionFor(path: string, sibling: TestResult): Selection | null {
  const { runner, unit, file } = sibling;
  const isInPackage = runner === 'go' && posix.dirname(file ?? '') === posix.dirname(path);
  if (!isInPackage && !['vitest', 'jest', 'node', 'pytest'].includes(runner ?? '')) return null;
  return {
    tests: [{ id: path, name: path, file: path, status: 'failed', unloaded: true, runner, unit }],
  };
}

async function runOn(
  { context, head }: Subject,
  { commit, path, content }: { commit: string } & WrittenTest,
  { at, selection }: { at: number; selection: Selection | null },
): Promise<Trial & { tree: string }> {
  const tree = await writeFile(context.repo, commit, path, Buffer.from(content));
  const old = new Set(failedTests(head.checks[at]).map(({ id }) => id));
  const trial = await remembered(
    context,
    { tree, what: ['reproduction', path] },
    async (): Promise<Trial | null> => {
      const request = {
        commit: await draftCommit(context.repo, tree, commit),
        label: `Running ${path}`,
      };
      let changesFiles = false;
      const run = await withBench(context, request, async (bench) => {
        const state = async (): Promise<string> =>
          (await bench.workspace.run('git diff HEAD | git hash-object --stdin')).output;
        const before = await state();
        const results = await confirmOn(bench, [
          ...Array.from({ length: at }, () => ({ tests: [] })),
          selection,
        ]);
        changesFiles = (await state()) !== before;
        return results;
      });
      const tests = run.checks[at]?.tests?.filter(
        (test) => test.file === path || (test.unloaded && !old.has(test.id)),
      );
      return tests ? { tests, changesFiles } : null;
    },
  );
  return { tests: [], changesFiles: false, ...trial, tree };
}

async function whyUnfit(
  { change }: Subject,
  { path, failure }: WrittenTest,
): Promise<string | null> {
  const isTest =
    PLAIN_PATH.test(path) && isTestPath(path) && !isTestData(path) && !path.endsWith('conftest.py');
  if (!isTest || !runnableLanguageOf(path)) return `${path} is not the path of a test file.`;
  const taken = [...(await change.head.files()).keys()];
  if (taken.some((other) => `${other}/`.startsWith(`${path}/`) || path.startsWith(`${other}/`)))
    return `${path} exists already. Write a new file.`;
  return failure.trim() === '' ? 'Say what the failure prints.' : null;
}

function whyNoFailure({ tests, changesFiles }: Trial, wanted: string): string | null {
  const failures = tests.filter(({ status }) => status === 'failed');
  const said = failures.length > 0 ? `\n\n${failing(failures).output}` : '';
  if (changesFiles) return "It changes the project's files as it runs.";
  if (tests.length === 0)
    return 'The checks did not run it. Name and place it as the other tests are.';
  if (failures.length === 0) return 'It does not fail, or not twice.';
  if (failures.some((test) => test.unloaded || NEVER_STARTED.test(saidBy(test))))
    return `It fails to load, or on a name or an import.${said}`;
  return failures.every((test) => saidBy(test).includes(wanted))
    ? null
    : `A failure does not print “${wanted}”.${said}`;
}

/** Runs a test that a model wrote, and decides whether it shows the finding. */
export async function reproduce(
  subject: Subject,
  finding: FindingDraft,
  test: WrittenTest,
): Promise<Reproduced> {
  const { context, change, head } = subject;
  const no = (problem: string): Reproduced => ({ demonstration: null, problem });
  const { path } = test;
  const unfit = await whyUnfit(subject, test);
  if (unfit) return no(unfit);
  const alike = passingIn(head).map((tests) =>
    tests.filter(({ file }) => runnableLanguageOf(file ?? '') === runnableLanguageOf(path)),
  );
  const isNear = ({ file }: TestResult): boolean =>
    posix.dirname(file ?? '') === posix.dirname(path);
  const sibling = alike.flat().find(isNear) ?? alike.flat()[0];
  if (!sibling) return no('No check runs tests in that language.');
  const at = alike.findIndex((tests) => tests.includes(sibling));
  const how = { at, selection: selectionFor(path, sibling) };

  const now = await runOn(subject, { ...test, commit: change.headCommit }, how);
  const problem = whyNoFailure(now, test.failure.trim());
  if (problem) return no(problem);
  const users =
    finding.file && (await dependentsOf(openSnapshot(context.repo, now.tree), [finding.file]));
  if (users && !users.has(path)) return no(`It does not use ${finding.file}.`);
  if (change.range.base) {
    const before = await runOn(subject, { ...test, commit: change.range.base }, how);
    const isOldFault = (one: TestResult): boolean =>
      one.status === 'failed' &&
      !one.unloaded &&
      ![NEVER_STARTED, NOT_YET_THERE].some((sign) => sign.test(saidBy(one)));
    if (before.tests.some(isOldFault))
      return no('It fails on the base too, so this branch is not the cause.');
  }
  const patch = await patchTo(subject, now.tree);
  if (!patch) return no('It is too long, or holds something that looks like a secret.');
  const failures = now.tests.filter(({ status }) => status === 'failed');
  return {
    demonstration: {
      kind: 'reproduction',
      command: head.checks[at]?.line ?? '',
      patch,
      ...failing(failures),
    },
  };
}
