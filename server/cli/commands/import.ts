import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { EXIT } from '@/server/cli/exit-status';
import { repositoryIdOf } from '@/server/cli/input/name-repository';
import { withSession } from '@/server/cli/session/open-session';
import { print, printJson, tell } from '@/server/cli/output';
import type { JsonOption } from '@/server/cli/report/print-run';
import { unreadable } from '@/server/cli/input/read-user-file';
import { FixpointError, messageOf } from '@/server/domain/errors';
import { STATE_LABELS } from '@/server/domain/runs/state-machine';
import { count } from '@/server/domain/words';
import { isImportable } from '@/server/formats/tree/tree-paths';
import type { FileMessage } from '@/server/services/import/import-log';
import type { ImportReport } from '@/server/services/import/import-reviews';

export interface CollectedFiles {
  files: { name: string; base64: string }[];
  errors: FileMessage[];
}

const MAX_TOTAL_MEGABYTES = 256;

/** Symlinks inside a folder are not followed, nor are hidden folders and installed packages. */
async function markdownIn(folder: string): Promise<string[]> {
  const paths: string[] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    const isSkipped = entry.name.startsWith('.') || entry.name === 'node_modules';
    if (entry.isDirectory() && !isSkipped) paths.push(...(await markdownIn(path)));
    else if (entry.isFile() && isImportable(entry.name)) paths.push(path);
  }
  return paths.sort();
}

/** Reads the named files, and the markdown in the named folders. */
async function collectReviewFiles(paths: string[]): Promise<CollectedFiles> {
  const collected: CollectedFiles = { files: [], errors: [] };
  let total = 0;

  async function collect(path: string): Promise<void> {
    try {
      const stats = await stat(path);
      if (stats.isDirectory()) return await collectFolder(path);
      if (total + stats.size > MAX_TOTAL_MEGABYTES * 2 ** 20) {
        throw new Error(`one import reads at most ${MAX_TOTAL_MEGABYTES} MB`);
      }
      total += stats.size;
      collected.files.push({ name: path, base64: await readFile(path, 'base64') });
    } catch (cause) {
      const error = cause instanceof FixpointError ? cause : unreadable(path, cause);
      collected.errors.push({ file: path, message: messageOf(error) });
    }
  }

  async function collectFolder(folder: string): Promise<void> {
    const found = await markdownIn(folder);
    if (found.length === 0) throw new FixpointError('bad_input', `${folder} holds no review file.`);
    for (const path of found) await collect(path);
  }

  for (const path of paths) await collect(path);
  return collected;
}

async function send(repo: string, files: CollectedFiles['files']): Promise<ImportReport> {
  if (files.length === 0) return { reviews: [], errors: [], warnings: [] };
  return withSession(async (session) => {
    const repositoryId = await repositoryIdOf(session, repo);
    return (await session.api.reviews.import.mutate({ repositoryId, files })) as ImportReport;
  });
}

function describe(review: ImportReport['reviews'][number]): string {
  const findings = count(review.findings.length, 'finding');
  const tasks = count(review.generated_tasks.length, 'task');
  const run = `run ${review.run_id} (${STATE_LABELS[review.run_state].toLowerCase()})`;
  return `${review.outcome.padEnd(9)}  ${review.id}  ${review.branch}  ${findings}, ${tasks}  ${run}`;
}

export async function importReviews(
  paths: string[],
  options: JsonOption & { repo: string },
): Promise<number> {
  const collected = await collectReviewFiles(paths);
  const report = await send(options.repo, collected.files);
  const errors = [...collected.errors, ...report.errors];
  for (const { message } of report.warnings) tell(`Warning: ${message}`);
  for (const { message } of errors) tell(message);
  if (options.json) printJson({ ...report, errors });
  else for (const review of report.reviews) print(describe(review));
  return errors.length > 0 ? EXIT.badInput : EXIT.complete;
}
