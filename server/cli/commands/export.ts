import { setFlagsFromString } from 'node:v8';
import { EXIT } from '@/server/cli/exit-status';
import { withSession } from '@/server/cli/session/open-session';
import { print } from '@/server/cli/output';
import { writeOutputs, type OutputOptions } from '@/server/cli/report/write-outputs';
import { FixpointError } from '@/server/domain/errors';

interface ExportOptions extends OutputOptions {
  all?: boolean;
  repo?: string;
}

function badInput(message: string): FixpointError {
  return new FixpointError('bad_input', message);
}

async function exportOne(runId: string, options: ExportOptions): Promise<void> {
  if (options.all || options.repo) {
    throw badInput('--all and --repo export a whole repository. Leave them out, or the run.');
  }
  if (!options.out && !options.sarifOut) {
    throw badInput('Say where to write: --out DIR, --sarif-out FILE or both.');
  }
  const paths = await withSession((session) => writeOutputs(session, runId, options));
  for (const path of paths) print(path);
}

async function exportAll({ repo = '.', out, sarifOut }: ExportOptions): Promise<void> {
  if (sarifOut)
    throw badInput("--sarif-out holds one run's findings. Name a run in place of --all.");
  if (!out) throw badInput('Say where to write: --out DIR.');
  // Where memory is plentiful, V8 would let garbage grow to several times what is in use.
  setFlagsFromString('--heap-growing-percent=30');
  const { exportRepository } = await import('@/server/cli/report/export-repository');
  await withSession((session) => exportRepository(session, { repo, out }));
}

export async function exportReviews(
  runId: string | undefined,
  options: ExportOptions,
): Promise<number> {
  if (runId !== undefined) await exportOne(runId, options);
  else if (options.all) await exportAll(options);
  else throw badInput("Say what to export: a run's id, or --all for every branch.");
  return EXIT.complete;
}
