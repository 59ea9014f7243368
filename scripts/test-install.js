// Installs Fixpoint in an empty folder outside the checkout, and takes a journey through it.
// From the tarball by default; with the argument "git", from the last commit by its git URL.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root, run, runTool } from './run.js';

const scratch = fs.mkdtempSync(join(tmpdir(), 'fixpoint-install-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));

function pack() {
  run('npm', ['pack', '--loglevel=error', '--pack-destination', scratch]);
  const tarball = fs.readdirSync(scratch).find((name) => name.endsWith('.tgz'));
  return join(scratch, tarball);
}

function filesIn(folder) {
  const paths = fs.readdirSync(folder, { recursive: true });
  return paths.filter((path) => fs.statSync(join(folder, path)).isFile());
}

function checkDataFiles(installed) {
  const missing = filesIn(join(root, 'server')).filter(
    (path) => !/\.ts$|(^|\/)\./.test(path) && !fs.existsSync(join(installed, 'server', path)),
  );
  assert.deepEqual(missing, [], 'in server/, but not among the files of package.json');
}

const source = process.argv[2] === 'git' ? `git+${pathToFileURL(root).href}` : pack();
const project = join(scratch, 'project');
fs.mkdirSync(project);
run('npm', ['install', '--no-audit', '--no-fund', '--loglevel=error', source], { cwd: project });

const installed = join(project, 'node_modules/fixpoint');
checkDataFiles(installed);
runTool('playwright', ['test', 'e2e/package.spec.ts'], {
  env: { TMPDIR: scratch, FIXPOINT_TEST_BIN: join(project, 'node_modules/.bin/fixpoint') },
  stdout: 'inherit',
});
