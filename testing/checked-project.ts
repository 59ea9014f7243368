import type { TestResult } from '@/server/domain/runs/test-results';
import type { Config } from '@/server/domain/settings/config';
import { openSnapshot } from '@/server/git/files/snapshot';
import { packagePath } from '@/server/platform/package-root';
import { checksOf, runChecks, withBench } from '@/server/workspace/checks';
import { selectRelated } from '@/server/workspace/tests/related-tests';
import { runChosenTests } from '@/server/workspace/tests/run-check';
import type { Selection } from '@/server/workspace/tests/selection';
import { TestRepository, type Files } from './repository';
import { workContext, type ContextOptions } from './work-context';

const TOOLCHAIN = /^(GO[A-Z]+|CARGO_HOME|RUSTUP_\w+|JAVA_HOME|PYENV_\w+)$/;

/** A `setup` line that gives a project our own Vitest. */
export const LINK_VITEST = `mkdir -p node_modules/.bin && ln -s '${packagePath('node_modules/vitest')}' node_modules/ && ln -s ../vitest/vitest.mjs node_modules/.bin/vitest`;

/** Each test as a line, in a fixed order. */
export function linesOf(tests: TestResult[] | null | undefined) {
  const marks = (test: TestResult) =>
    `${test.unloaded ? ' unloaded' : ''}${test.flaky ? ' flaky' : ''}`;
  return (
    tests && tests.map((test) => `${test.file}: ${test.name}: ${test.status}${marks(test)}`).sort()
  );
}

/** A repository with one check, and ways to run it. */
export function checkedProject(
  files: Files,
  config: Partial<Config>,
  options: ContextOptions = {},
) {
  const repo = new TestRepository(files);
  const commit = repo.git('rev-parse', 'HEAD');
  const toolchain = Object.entries(process.env).filter(([name]) => TOOLCHAIN.test(name));
  const env = { ...Object.fromEntries(toolchain), ...options.env };
  const context = workContext(repo.path, { ...options, env, config });

  async function runChosen(selection: Selection) {
    const { checks } = await withBench(context, { commit, label: 'Chosen' }, async (bench) => [
      await runChosenTests(bench, checksOf(context)[0]!, selection),
    ]);
    return checks[0]!;
  }

  return {
    repo,
    commit,
    context,
    run: async () => (await runChecks(context, commit, 'Checks')).checks[0]!,
    runChosen,
    runRelated: async (tests: TestResult[], changed: string[]) =>
      runChosen(await selectRelated(openSnapshot(repo.path, commit), tests, changed)),
  };
}
