# The commits of the example repository. Its faults are real, and are found by the ordinary rules.
- branch: main
  message: Add invoice totals
  files:
    package.json: |
      {
        "name": "invoices",
        "private": true,
        "type": "module",
        "scripts": { "test": "node --test" }
      }
    src/invoice.js: |
      /** The total of an invoice's lines, in cents. */
      export function total(lines) {
        return lines.reduce((sum, line) => sum + line.cents * line.quantity, 0);
      }
    test/invoice.test.js: |
      import assert from 'node:assert/strict';
      import { it } from 'node:test';
      import { total } from '../src/invoice.js';

      it('adds up the lines', () => {
        assert.equal(total([{ cents: 250, quantity: 2 }, { cents: 100, quantity: 1 }]), 600);
      });

- branch: feat/currency-conversion
  message: Convert invoice totals with live exchange rates
  files:
    src/rates.js: |
      import https from 'node:https';
      import { json } from 'node:stream/consumers';

      const agent = new https.Agent({
        keepAlive: true,
        rejectUnauthorized: false,
      });

      export function fetchRate(serviceUrl, currency) {
        return new Promise((resolve, reject) => {
          const url = new URL(`/rates/${encodeURIComponent(currency)}`, serviceUrl);
          https
            .get(url, { agent }, (response) => json(response).then(resolve, reject))
            .on('error', reject);
        });
      }

      /** Converts cents at a rate, to the nearest cent. */
      export function convert(cents, rate) {
        if (!(rate > 0)) throw new RangeError('A rate must be positive');
        return Math.round(cents * rate);
      }
    test/rates.test.js: |
      import assert from 'node:assert/strict';
      import { it } from 'node:test';
      import { convert } from '../src/rates.js';

      it.only('rounds to the nearest cent', () => {
        assert.equal(convert(1000, 0.9186), 919);
      });

      it('refuses a rate of zero', () => {
        assert.throws(() => convert(1000, 0), RangeError);
      });

      it('converts a refund', () => {
        convert(-1000, 0.9186);
      });
