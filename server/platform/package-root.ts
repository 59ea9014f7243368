import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

function findRoot(folder: string): string {
  if (existsSync(join(folder, 'package.json')) || dirname(folder) === folder) return folder;
  return findRoot(dirname(folder));
}

// Searched for, because this module runs both from its source folder and from the bundle.
const root = findRoot(dirname(fileURLToPath(import.meta.url)));

/** As in tests and under `npm run dev`, and not from the bundle. */
export const FROM_SOURCE = import.meta.url.endsWith('.ts');

/** The path of a file that ships with Fixpoint: a prompt, a rule, a migration. */
export function packagePath(...parts: string[]): string {
  return join(root, ...parts);
}

export function packageManifest(): { version: string; description: string } {
  return JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
}
