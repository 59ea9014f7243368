import { TestRepository, type Files } from './repository';

export const adding = (body: string) => `export const add = (a, b) => ${body};\n`;

export const addTest = (call = 'test', expected = 4) => `import assert from 'node:assert/strict';
import test from 'node:test';
import { add } from './add.js';

${call}('adds', () => {
  assert.equal(add(2, 2), ${expected});
  assert.equal(add(0, 0), 0);
});
`;

/** A project whose one test passes, with `settings` in its own file. */
export function testedProject(files: Files = {}, settings = "checks: ['node --test']") {
  return new TestRepository({
    'package.json': '{"type": "module", "scripts": {"test": "node --test"}}\n',
    'add.js': adding('a + b'),
    'add.test.js': addTest(),
    '.fixpoint.yaml': `code_review_dispatch: {${settings}}\n`,
    ...files,
  });
}
