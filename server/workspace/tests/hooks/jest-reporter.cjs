const { writeReport } = require('./folder.cjs');

function testsOf({ testFilePath: file, displayName, testResults, testExecError, failureMessage }) {
  const place = { file, unit: displayName && displayName.name };
  const tests = testResults.map((test) => ({
    ...place,
    names: [...test.ancestorTitles, test.title],
    status: test.status === 'passed' || test.status === 'failed' ? test.status : 'skipped',
    message: (test.failureMessages || []).join('\n'),
    flaky: test.invocations > 1,
  }));
  const unloaded = { names: [], status: 'failed', message: failureMessage, unloaded: true };
  return testExecError ? [...tests, { ...place, ...unloaded }] : tests;
}

module.exports = class {
  onRunComplete(_contexts, { testResults }) {
    writeReport('jest', testResults.flatMap(testsOf));
  }
};
