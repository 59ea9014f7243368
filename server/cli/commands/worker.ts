import { EXIT } from '@/server/cli/exit-status';
import { print } from '@/server/cli/output';
import { runUntilStopped } from '@/server/cli/run-until-stopped';
import { FixpointError } from '@/server/domain/errors';
import { tryOpenApp } from '@/server/services/open-app';

export async function worker({ slots }: { slots: number }): Promise<number> {
  const app = process.env.DATABASE_URL ? await tryOpenApp(process.env, { echoLog: true }) : null;
  if (!app) {
    throw new FixpointError(
      'bad_input',
      'A worker needs a Postgres server to share. Set DATABASE_URL, or use "fixpoint serve", ' +
        'which runs its own worker on the embedded database.',
    );
  }
  await runUntilStopped(app, { slots, role: 'worker' }, () => print('Fixpoint worker is ready'));
  await app.close();
  return EXIT.complete;
}
