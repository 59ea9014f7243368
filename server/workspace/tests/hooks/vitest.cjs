// --reporter would replace the project's own reporters, so ours is added to the running Vitest.
const fs = require('fs');
const Module = require('module');
const path = require('path');
const { pathToFileURL } = require('url');
const {
  coverageFolder,
  placeMutants,
  release,
  selectionFor,
  writeReport,
} = require('./folder.cjs');

const STATUSES = { pass: 'passed', fail: 'failed' };

function testsOf(task, names, place) {
  const { state, errors = [], retryCount } = task.result || {};
  const status = STATUSES[state] || 'skipped';
  const message = errors.map((error) => error.stack || error.message).join('\n');
  if (!task.tasks) return [{ ...place, names, status, message, flaky: retryCount > 0 }];
  const inner = task.tasks.flatMap((child) => testsOf(child, [...names, child.name], place));
  const hasOwnError = errors.length > 0 && status === 'failed';
  return hasOwnError ? [...inner, { ...place, names, status, message, unloaded: true }] : inner;
}

function repeatForMutants(vitest) {
  vitest.config.snapshotOptions.updateSnapshot = 'none';
  process.env.FIXPOINT_MUTANTS_HOOK = path.join(__dirname, 'mutants.cjs');
  for (const { config } of vitest.projects) {
    // For jsdom and its like, Vite loads nothing from outside the project.
    const setup = path.join(config.root, '.fixpoint-mutants.js');
    fs.copyFileSync(path.join(__dirname, 'mutants-vitest.js'), setup);
    config.setupFiles = [setup, ...config.setupFiles];
  }
}

function attach(vitest, selection) {
  const report = () => {
    const tests = vitest.state
      .getFiles()
      .flatMap((file) => testsOf(file, [], { file: file.filepath, unit: file.projectName }));
    writeReport('vitest', tests);
  };
  vitest.reporters.push({ onFinished: report, onTestRunEnd: report });
  if (!selection) return;
  if (placeMutants()) repeatForMutants(vitest);
  vitest.config.passWithNoTests = true;
  if (selection.related) vitest.config.related = selection.related;
  else if (selection.pattern) vitest.configOverride.testNamePattern = RegExp(selection.pattern);
}

/** Vitest hands itself to its built-in reporters and to its sequencer. Either will do. */
async function awaitVitest(dist, onFound) {
  const load = (name) => import(pathToFileURL(path.join(dist, name)).href);
  const api = await load('node.js');
  const { ReportersMap } = api.ReportersMap ? api : await load('reporters.js');
  let isFound = false;
  const watch = ({ prototype }, method, vitestOf) => {
    const original = prototype[method];
    prototype[method] = function (...args) {
      if (!isFound) onFound(vitestOf(this, args));
      isFound = true;
      return original && original.apply(this, args);
    };
  };
  for (const reporter of Object.values(ReportersMap)) watch(reporter, 'onInit', (_, [it]) => it);
  watch(api.BaseSequencer, 'sort', (sequencer) => sequencer.ctx);
}

/** Vitest measures only with a provider, which is the project's to install. */
function askForCoverage(folder) {
  const isInstalled = (name) =>
    Module._nodeModulePaths(process.cwd()).some((modules) =>
      fs.existsSync(path.join(modules, '@vitest', `coverage-${name}`)),
    );
  const provider = ['v8', 'istanbul'].find(isInstalled);
  if (!provider) process.exit(0);
  const settings = {
    enabled: true,
    provider,
    reporter: 'lcovonly',
    reportsDirectory: folder,
    reportOnFailure: true,
  };
  process.argv = [
    ...process.argv.filter((word) => !/^--coverage\b/.test(word)),
    ...Object.entries(settings).map(([name, value]) => `--coverage.${name}=${value}`),
  ];
}

exports.hookVitest = () => {
  release();
  const selection = selectionFor('vitest');
  if (selection && !selection.related) {
    if (selection.files.length === 0) process.exit(0);
    const hasCommand = /^(run|watch|dev|related)$/.test(process.argv[2]);
    process.argv.splice(hasCommand ? 3 : 2, 0, ...selection.files);
  }
  const folder = coverageFolder();
  if (folder) askForCoverage(folder);
  const dist = path.join(path.dirname(fs.realpathSync(process.argv[1])), 'dist');
  const { runMain } = Module;
  Module.runMain = (...args) =>
    awaitVitest(dist, (vitest) => attach(vitest, selection))
      .catch((error) => console.error(`Fixpoint cannot follow this Vitest: ${error.message}`))
      .then(() => runMain(...args));
};
