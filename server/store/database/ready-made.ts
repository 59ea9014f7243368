import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { packagePath } from '@/server/platform/package-root';

/** An empty embedded database with every migration, which scripts/pack-database.ts makes. */
export const READY_MADE = packagePath('dist', 'database.tgz');

/** Made aside and then renamed, so that a kill during the first start leaves no half database. */
export async function makeUnlessThere(
  folder: string,
  fill: (draft: string) => Promise<void>,
): Promise<void> {
  if (existsSync(folder)) return;
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft, { mode: 0o700 });
  await fill(draft);
  await rename(draft, folder);
}

/** Several seconds quicker than creating one, which a CI job would do for each review. */
export function unpackReadyMade(folder: string): Promise<void> {
  return makeUnlessThere(folder, async (cwd) => {
    const { extract } = await import('tar');
    extract({ file: READY_MADE, cwd, sync: true, strict: true, preserveOwner: false });
  });
}
