import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

// Test runners end their workers without an exit event, so scripts/test.js also sweeps TMPDIR.
let root: string | undefined;

function remove(folder: string) {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch {
    // A worker that gave up root may not, and that must not fail the run.
  }
}

export function tempFolder() {
  if (!root) {
    const made = realpathSync(mkdtempSync(join(tmpdir(), 'fixpoint-test-')));
    process.on('exit', () => remove(made));
    root = made;
  }
  return mkdtempSync(join(root, 't'));
}
