import type { Files } from './repository';

export const PRICED_CONFIG = { checks: ['node --test'], run_tests: { enabled: true } };

export const pricing = ({ free = '>=', extra = '' } = {}) => `export function shipping(cents) {
  return cents ${free} 5000 ? 0 : 495;
}

export const currency = 'EUR';
${extra}`;

export const BULK = `
export function discount(quantity) {
  return quantity >= 10 ? 10 : 0;
}
`;

/** A test file for `node --test`. Each entry is a test's name, a call, and what it gives. */
export const pricingTests = (...tests: [name: string, call: string, result: unknown][]) =>
  [
    "import assert from 'node:assert/strict';\nimport test from 'node:test';\nimport * as price from '../src/price.js';\n",
    ...tests.map(
      ([name, call, result]) =>
        `test('${name}', () => {\n  assert.equal(price.${call}, ${JSON.stringify(result)});\n});\n`,
    ),
  ].join('\n');

export const SMALL: [string, string, number] = ['charges a small order', 'shipping(100)', 495];
export const FREE: [string, string, number] = ['ships 50.00 for free', 'shipping(5000)', 0];

export const PRICED_PROJECT: Files = {
  'package.json': '{"type": "module"}\n',
  'src/price.js': pricing(),
  'test/price.test.js': pricingTests(SMALL, FREE),
};
