import { resolve } from 'node:path';

/**
 * Real files from other projects are not ours to ship. Tests that read them have the tag
 * `samples`, and run when FIXPOINT_SAMPLES names their folder.
 */
const folder = process.env.FIXPOINT_SAMPLES ?? '';

export function samplePath(path: string) {
  return resolve(folder, path);
}
