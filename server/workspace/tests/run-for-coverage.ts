import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Check } from '@/server/domain/settings/commands';
import { readProduced } from '@/server/workspace/place';
import { installHooks } from './install-hooks';
import { filesMatching, watchFiles } from './report-files';
import type { Bench } from './run-check';

/**
 * Runs a check with its runners asked for coverage, and gives the reports' texts: none where no
 * runner can measure. Its verdict is not used, since measuring may slow a test or trip a threshold.
 */
export async function runForCoverage(
  { workspace, snapshot }: Bench,
  check: Check,
): Promise<string[]> {
  const { root } = workspace;
  const paths = [...(await snapshot.files()).keys()];
  const { folder, env } = await installHooks(workspace, { paths, selection: null });
  await mkdir(join(folder.path, 'coverage'));
  const written = await watchFiles(root, paths.includes('pom.xml') ? ['**/jacoco.xml'] : []);
  await workspace.run(check.run, { env });
  const ours = await filesMatching(folder, 'coverage/**/*.{info,out}');
  const theirs = await written();
  const reports = await Promise.all([
    ...ours.map((file) => readProduced(folder, file)),
    ...theirs.map((file) => readProduced(root, file)),
  ]);
  return reports.flatMap((bytes) => bytes?.toString() ?? []);
}
