// Runs the tests that need no database, git repository or other files of their own.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { generateClient, install } from './builds.js';
import { root, runVitest } from './run.js';

const FOLDERS = ['server', 'components', 'testing'];

/** A test gets its database, its git repository and any other files through this. */
const NEEDS_DISK = 'testing/temp-folder.ts';

function testFiles() {
  return FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true })
      .filter((name) => name.endsWith('.test.ts'))
      .map((name) => join(folder, name)),
  );
}

/** The test files that do not use NEEDS_DISK, not even through a helper. */
async function unitTests() {
  const { build } = await import('esbuild');
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: testFiles(),
    outdir: 'unwritten',
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    metafile: true,
    write: false,
  });
  return Object.values(metafile.outputs)
    .filter(({ inputs }) => !(NEEDS_DISK in inputs))
    .map(({ entryPoint }) => entryPoint);
}

install();
generateClient();
runVitest([...(await unitTests()), ...process.argv.slice(2)], { stdout: 'inherit' });
