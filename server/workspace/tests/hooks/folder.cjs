// These hooks run inside a project's own processes, from a copy that install-hooks.ts lays out.
const fs = require('fs');
const path = require('path');

const read = (...parts) => fs.readFileSync(path.join(__dirname, ...parts), 'utf8');

/** Takes the hooks out of the environment, so that a runner which a test starts is left alone. */
exports.release = () => {
  for (const name of fs.readdirSync(path.join(__dirname, 'added'))) {
    const rest = (process.env[name] || '').replace(read('added', name), '');
    if (rest) process.env[name] = rest;
    else delete process.env[name];
  }
};

/** What this runner is to run. Null for everything. */
exports.selectionFor = (runner) => {
  const selection = JSON.parse(read('selection.json'));
  return selection && selection[runner];
};

/** A new folder for this runner's lcov report. Null unless coverage is asked for. */
exports.coverageFolder = () => {
  const all = path.join(__dirname, 'coverage');
  return fs.existsSync(all) ? fs.mkdtempSync(path.join(all, 'run-')) : null;
};

/** Puts the sources with mutants in their places, and says whether there are any. */
exports.placeMutants = () => {
  if (!fs.existsSync(path.join(__dirname, 'mutants.json'))) return false;
  for (const [file, text] of JSON.parse(read('mutants.json'))) {
    // In a monorepo, another runner may be reading it already.
    if (fs.readFileSync(file, 'utf8') !== text) fs.writeFileSync(file, text);
  }
  return true;
};

exports.writeReport = (runner, tests) => {
  const name = `${Math.floor(Date.now() / 1000)}-${process.pid}.json`;
  try {
    fs.writeFileSync(path.join(__dirname, 'reports', name), JSON.stringify({ runner, tests }));
  } catch (error) {
    console.error(`Fixpoint could not keep the test results: ${error.message}`);
  }
};
