// --reporters would replace the project's own, so ours is added to the settings that Jest has read.
const Module = require('module');
const path = require('path');
const { coverageFolder, placeMutants, release, selectionFor } = require('./folder.cjs');

function narrowed(argv, { files, pattern, related }) {
  if (!related && files.length === 0) process.exit(0);
  const all = { ...argv, passWithNoTests: true, runTestsByPath: false };
  if (related) return { ...all, _: related, findRelatedTests: true };
  const paths = files.map((file) => `${file.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')}$`);
  const unfiltered = { ...all, testPathPattern: undefined, testPathPatterns: undefined };
  return { ...unfiltered, _: paths, testNamePattern: pattern || argv.testNamePattern };
}

function measured(argv) {
  const coverageDirectory = coverageFolder();
  if (!coverageDirectory) return argv;
  return {
    ...argv,
    coverage: true,
    collectCoverage: true,
    coverageDirectory,
    coverageReporters: ['lcovonly'],
  };
}

function withReporter(configs) {
  const { globalConfig } = configs;
  const ours = [path.join(__dirname, 'jest-reporter.cjs'), {}];
  const reporters = [...(globalConfig.reporters || [['default', {}]]), ours];
  return { ...configs, globalConfig: Object.freeze({ ...globalConfig, reporters }) };
}

function withMutants(all) {
  if (!placeMutants()) return all;
  const ours = path.join(__dirname, 'mutants-jest.cjs');
  const configs = all.configs.map((config) =>
    Object.freeze({ ...config, setupFilesAfterEnv: [ours, ...config.setupFilesAfterEnv] }),
  );
  return { ...all, configs, globalConfig: { ...all.globalConfig, updateSnapshot: 'none' } };
}

/** Goes by the module and not by the program, since react-scripts and others embed Jest. */
exports.hookJest = () => {
  const load = Module._load;
  let isHooked = false;
  Module._load = function (request, parent, ...rest) {
    const loaded = load.call(this, request, parent, ...rest);
    const isWanted = request === 'jest-config' && /\/@jest\/core\//.test(parent && parent.filename);
    if (!isWanted) return loaded;
    const readConfigs = (argv, ...others) => {
      if (isHooked) return loaded.readConfigs(argv, ...others);
      isHooked = true;
      release();
      const selection = selectionFor('jest');
      const own = selection ? narrowed(argv, selection) : measured(argv);
      const configs = loaded.readConfigs(own, ...others);
      const adapt = (read) => withReporter(withMutants(read));
      return configs.then ? configs.then(adapt) : adapt(configs);
    };
    return Object.create(loaded, { readConfigs: { value: readConfigs } });
  };
};
