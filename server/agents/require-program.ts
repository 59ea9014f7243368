import { access, constants } from 'node:fs/promises';
import { delimiter, resolve } from 'node:path';
import { FixpointError } from '@/server/domain/errors';
import type { WorkContext } from './work-context';

/** A fixer that is not installed is a fault of the set-up, and must not use up attempts. */
export async function requireProgram(
  { env }: WorkContext,
  cwd: string,
  program: string,
  remedy: string,
): Promise<void> {
  const isPath = program.includes('/');
  const folders = isPath ? ['.'] : (env.PATH ?? '').split(delimiter);
  try {
    await Promise.any(
      folders.map((folder) => access(resolve(cwd, folder, program), constants.X_OK)),
    );
  } catch {
    const problem = isPath ? 'is missing or not executable' : 'is not on PATH';
    throw new FixpointError('bad_input', `The fixer "${program}" ${problem}. ${remedy}`);
  }
}
