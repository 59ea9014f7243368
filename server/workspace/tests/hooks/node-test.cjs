const { spawnSync } = require('child_process');
const path = require('path');
const { pathToFileURL } = require('url');
const { coverageFolder, release, selectionFor } = require('./folder.cjs');

/** Node wants a destination for each reporter once there are two, and then adds no default. */
function reporterFlags() {
  const given = [...(process.env.NODE_OPTIONS || '').split(/\s+/), ...process.execArgv];
  const has = (flag) => given.some((word) => word.split('=')[0] === flag);
  const usual = parseInt(process.versions.node, 10) >= 23 ? 'spec' : 'tap';
  return [
    ...(has('--test-reporter') ? [] : [`--test-reporter=${usual}`]),
    ...(has('--test-reporter-destination') ? [] : ['--test-reporter-destination=stdout']),
    `--test-reporter=${pathToFileURL(path.join(__dirname, 'node-reporter.mjs')).href}`,
    '--test-reporter-destination=stderr',
  ];
}

function coverageFlags() {
  const folder = coverageFolder();
  if (!folder) return [];
  return [
    '--experimental-test-coverage',
    '--test-reporter=lcov',
    `--test-reporter-destination=${folder}/lcov.info`,
  ];
}

/** `target` is a file, a folder or a glob. */
function covers(target, file) {
  const full = path.resolve(target);
  if (file === full || file.startsWith(`${full}/`)) return true;
  return 'matchesGlob' in path && /[*?{[]/.test(target) && path.matchesGlob(file, full);
}

/** Node has read its flags by now, so the runner is started again with one more reporter. */
exports.runWithReporter = () => {
  if (!process.allowedNodeEnvironmentFlags.has('--test-reporter')) return;
  release();
  let targets = process.argv.slice(1);
  const selection = selectionFor('node');
  if (selection) {
    const given = targets.length > 0 ? targets : ['.'];
    targets = selection.files.filter((file) => given.some((target) => covers(target, file)));
    if (targets.length === 0) process.exit(0);
  }
  const argv = [...process.execArgv, ...reporterFlags(), ...coverageFlags(), ...targets];
  const { status, signal } = spawnSync(process.execPath, argv, { stdio: 'inherit' });
  if (signal) process.kill(process.pid, signal);
  process.exit(status === null ? 1 : status);
};
