import { EXIT } from '@/server/cli/exit-status';
import { withSession } from '@/server/cli/session/open-session';
import { print, printJson } from '@/server/cli/output';
import type { JsonOption } from '@/server/cli/report/print-run';
import { messageOf } from '@/server/domain/errors';
import { failedWith, ok, type Checkup } from '@/server/domain/operate/checkup';
import { locateRepository } from '@/server/git/checkouts/locate-repository';
import { redactKeys } from '@/server/platform/environment';
import { checkHooks } from '@/server/services/operate/doctor/check-hooks';
import {
  checkDataFolder,
  checkGit,
  checkNode,
} from '@/server/services/operate/doctor/check-machine';

/** A running server answers for itself, since its keys are the ones that count. */
async function askInstance(gitDir: string | null): Promise<Checkup[]> {
  try {
    return await withSession(async ({ api, url }) => [
      ok('Server', url ? `${url}; the next lines are its own` : 'none runs on this data folder'),
      ...(await api.operate.checkup.mutate({ gitDir })),
    ]);
  } catch (error) {
    const name = process.env.FIXPOINT_URL ? 'Server' : 'Database';
    const message = redactKeys(messageOf(error), process.env);
    return [failedWith(name, message, 'Restore a backup into a new data folder or database.')];
  }
}

function format(checks: Checkup[]): string {
  const width = Math.max(...checks.map(({ name }) => name.length));
  const line = (status: string, name: string, text: string): string =>
    `${status.padEnd(7)}  ${name.padEnd(width)}  ${text}`;
  const lines = checks.flatMap(({ status, name, detail, remedy }) => [
    line(status, name, detail),
    ...(remedy ? [line('', '', `→ ${remedy}`)] : []),
  ]);
  return lines.join('\n');
}

export async function doctor({ json }: JsonOption): Promise<number> {
  const repository = await locateRepository(process.cwd()).catch(() => null);
  const folder = checkDataFolder(process.env);
  const checks = [
    checkNode(process.versions.node),
    await checkGit(process.env),
    folder,
    ...(folder.status === 'failed' ? [] : await askInstance(repository?.gitDir ?? null)),
    ...(await checkHooks(repository, process.env)),
  ];
  const healthy = checks.every(({ status }) => status !== 'failed');
  if (json) printJson({ ok: healthy, checks });
  else print(format(checks));
  return healthy ? EXIT.complete : EXIT.unfinished;
}
