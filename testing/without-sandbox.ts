import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from './temp-folder';

const PROGRAMS = ['sh', 'env', 'git', 'node', 'npm', 'sleep', 'cat', 'cp', 'chmod'];

/** A PATH with a few everyday programs and no bubblewrap, as on a Linux machine that lacks it. */
export function pathWithoutSandbox() {
  const folder = tempFolder();
  for (const name of PROGRAMS) {
    const program = execFileSync('/bin/sh', ['-c', `command -v ${name}`], { encoding: 'utf8' });
    symlinkSync(program.trim(), join(folder, name));
  }
  return folder;
}
