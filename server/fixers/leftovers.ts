import { posix } from 'node:path';
import { isTestPath } from '@/server/code/tests/test-paths';
import { addedText } from '@/server/domain/change';
import { draftCommit, takeFiles } from '@/server/git/patches';
import { examine, type Examined, type PatchedFile } from './gates/examine';

const SCRAP = /(\.(log|bak|orig|rej|tmp|swp|pyc)|~|(^|\/)nohup\.out)$/;
const OUTPUT_FOLDER =
  /^(.*?\/)??(dist|build|out|target|coverage|htmlcov|\.nyc_output|[^/]+\.egg-info)\//;

/** The name by which code would refer to a file that looks like a by-product; else null. */
function byProductName({ path, kind, content }: PatchedFile, tracked: string[]): string | null {
  if (kind !== 'added' || content === 'symlink') return null;
  if (SCRAP.test(path)) return posix.basename(path);
  const [folder, , name] = OUTPUT_FOLDER.exec(path) ?? [];
  if (!folder || isTestPath(folder)) return null;
  return tracked.some((other) => other.startsWith(folder)) ? null : `/${name}`;
}

/** New logs, backups and build output that nothing else in the patch refers to. */
async function leftoversIn({ files, before }: Examined): Promise<string[]> {
  const tracked = [...(await before.files()).keys()];
  const named = files.map((file) => ({ file, name: byProductName(file, tracked) }));
  const work = named.flatMap(({ file, name }) => (name === null ? addedText(file) : []));
  return named
    .filter(({ name }) => name !== null && !work.some((text) => text.includes(name)))
    .map(({ file }) => file.path);
}

/** What a fixer's tools left behind is neither part of its fix nor a reason to reject it. */
export async function withoutLeftovers(
  repo: string,
  whole: Examined,
): Promise<{ patch: Examined; leftovers: string[] }> {
  const leftovers = await leftoversIn(whole);
  if (leftovers.length === 0) return { patch: whole, leftovers };
  const tree = await takeFiles(repo, whole.commit, whole.base, (path) => leftovers.includes(path));
  const commit = await draftCommit(repo, tree, whole.base);
  return { patch: await examine(repo, { ...whole, commit }), leftovers };
}
