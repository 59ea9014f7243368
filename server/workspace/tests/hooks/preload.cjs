// Every Node process of a check loads this first. Only a test runner is affected.
const fs = require('fs');

function isVitest() {
  const script = process.argv[1];
  if (!script || !/vitest/.test(script) || !fs.existsSync(script)) return false;
  return fs.realpathSync(script).endsWith('/vitest/vitest.mjs');
}

if (require('worker_threads').isMainThread) {
  if (process.execArgv.includes('--test')) require('./node-test.cjs').runWithReporter();
  else if (isVitest()) require('./vitest.cjs').hookVitest();
  else require('./jest.cjs').hookJest();
}
