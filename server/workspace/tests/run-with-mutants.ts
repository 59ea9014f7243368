import { mkdir, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { Check } from '@/server/domain/settings/commands';
import { installHooks } from './install-hooks';
import { filesMatching } from './report-files';
import type { Bench } from './run-check';
import type { Selection } from './selection';

/** What a test said of a mutant that it reached, the most telling first. */
const MARKS = ['noticed', 'untried', 'unnoticed'] as const;

export type Mark = (typeof MARKS)[number];

interface Request {
  selection: Selection;
  /** By path, files with switches in them. They stay in the worktree afterwards. */
  sources: Map<string, string>;
}

/**
 * Runs a check with Vitest and Jest repeating their tests for each mutant. The runner itself puts
 * the sources in place, so that a linter earlier in the line never sees them.
 */
export async function runWithMutants(
  { workspace, snapshot }: Bench,
  check: Check,
  { selection, sources }: Request,
): Promise<{ marks: [id: number, Mark][]; passed: boolean }> {
  const paths = [...(await snapshot.files()).keys()];
  const { folder, env } = await installHooks(workspace, { paths, selection });
  const placed = [...sources].map(([path, text]) => [join(workspace.root.seenAt, path), text]);
  await mkdir(join(folder.path, 'mutants'));
  await writeFile(join(folder.path, 'mutants.json'), JSON.stringify(placed));
  const { passed } = await workspace.run(check.run, { env });
  const names = (await filesMatching(folder, 'mutants/*')).map((file) => posix.basename(file));
  const marks = names.flatMap((name): [number, Mark][] => {
    const [id, word] = name.split('.');
    return MARKS.filter((mark) => mark === word).map((mark) => [Number(id), mark]);
  });
  return { marks, passed };
}

export function mostTelling(marks: Mark[]): Mark | undefined {
  return MARKS.find((mark) => marks.includes(mark));
}
