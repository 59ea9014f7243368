import { resolve } from 'node:path';
import { EXIT } from '@/server/cli/exit-status';
import { withSession } from '@/server/cli/session/open-session';
import { print, tell } from '@/server/cli/output';
import { FixpointError } from '@/server/domain/errors';
import type { BackupSummary } from '@/server/domain/operate/backup';
import { count } from '@/server/domain/words';
import type { Environment } from '@/server/platform/environment';
import { backUpDirectly } from '@/server/services/operate/backup/create-backup';
import { restoreBackup } from '@/server/services/operate/backup/restore-backup';

function refuseRemote(env: Environment): void {
  if (!env.FIXPOINT_URL) return;
  throw new FixpointError(
    'bad_input',
    "Backups are made and restored on the server's own machine. Run this there, without FIXPOINT_URL.",
  );
}

function describe({ rows, folders, warnings }: BackupSummary): string {
  for (const warning of warnings) tell(`Warning: ${warning}`);
  return `${count(rows, 'row')} and ${count(folders.length, 'folder')}`;
}

export async function backup(path: string): Promise<number> {
  refuseRemote(process.env);
  const file = resolve(path);
  const summary =
    (await backUpDirectly(process.env, file)) ??
    (await withSession(({ api }) => api.operate.backup.mutate({ file })));
  print(`Backed up ${describe(summary)} to ${file}.`);
  return EXIT.complete;
}

export async function restore(path: string): Promise<number> {
  refuseRemote(process.env);
  const summary = await restoreBackup(process.env, resolve(path));
  print(`Restored ${describe(summary)}. Unfinished runs resume with "fixpoint serve".`);
  return EXIT.complete;
}
