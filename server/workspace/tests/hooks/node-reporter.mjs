import { resolve } from 'node:path';
import { Transform } from 'node:stream';
import { fileURLToPath } from 'node:url';
import folder from './folder.cjs';

const MOST_STDERR = 20_000;

const tests = [];
const names = [];
const stderr = new Map();

const pathOf = (file) => (file.startsWith('file:') ? fileURLToPath(file) : resolve(file));

function statusOf(type, { skip, todo }) {
  if (skip || todo || skip === '' || todo === '') return 'skipped';
  return type === 'test:pass' ? 'passed' : 'failed';
}

function describe(error) {
  const cause = error?.cause ?? error;
  return String(cause?.stack ?? cause?.message ?? error?.message ?? '');
}

function record(type, data) {
  const { name, nesting, details = {} } = data;
  const status = statusOf(type, data);
  const isSuite = details.type === 'suite';
  if (isSuite && (status !== 'failed' || details.error?.failureType === 'subtestsFailed')) return;
  const file = data.file && pathOf(data.file);
  // Node reports a file as one test if it has none, or if it fails outside them.
  const isFile = nesting === 0 && resolve(name) === file;
  const test = { file, status, names: isFile ? [] : [...names.slice(0, nesting), name] };
  if (status === 'failed') {
    test.message = (isFile && stderr.get(file)) || describe(details.error);
    test.unloaded = isFile || isSuite;
  }
  tests.push(test);
}

export default new Transform({
  writableObjectMode: true,
  transform({ type, data }, _encoding, done) {
    if (type === 'test:start') names[data.nesting] = data.name;
    if (type === 'test:pass' || type === 'test:fail') record(type, data);
    if (type === 'test:stderr' && data.file) {
      const file = pathOf(data.file);
      stderr.set(file, `${stderr.get(file) ?? ''}${data.message}`.slice(-MOST_STDERR));
    }
    done();
  },
});

// --test-force-exit does not wait for a reporter's stream to end.
process.on('exit', () => folder.writeReport('node', tests));
