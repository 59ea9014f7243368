import { isAbsolute, resolve } from 'node:path';
import { groupBy } from '@/server/domain/collections';
import { messageOf } from '@/server/domain/errors';
import { refuseSymlinks } from '@/server/platform/write-files';
import type { App } from '@/server/services/app';
import { getRepository } from '@/server/store/repositories';
import { appendEvents } from '@/server/store/runs/events';
import type { Run } from '@/server/store/runs/runs';
import { exportRuns } from './export-run';

async function updateFolder(app: App, folder: string, runs: [Run, ...Run[]]): Promise<void> {
  try {
    const { path } = await getRepository(app.db, runs[0].repositoryId);
    if (!isAbsolute(folder)) await refuseSymlinks(path, folder);
    await exportRuns(app, runs, resolve(path, folder));
  } catch (error) {
    const text = `export_dir was not updated. ${messageOf(error)}`;
    for (const { id } of runs) {
      app.log.warn({ runId: id }, text);
      await app.db.transaction((tx) =>
        appendEvents(tx, id, [{ kind: 'activity', actor: 'export', text }]),
      );
    }
  }
}

/** Follows `export_dir` after runs of one repository have changed. A failure is noted on them. */
export async function keepExportCurrent(app: App, ...runs: Run[]): Promise<void> {
  const reviewed = runs.filter(({ state }) => !['working', 'queued', 'reviewing'].includes(state));
  for (const [folder, sharing] of groupBy(reviewed, (run) => run.settings.export_dir)) {
    if (folder) await updateFolder(app, folder, sharing);
  }
}
