# The commits of the example repository. Its faults are real, and are found by running its tests.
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
      const FREE_SHIPPING_FROM = 5000;
      const SHIPPING = 495;

      /** What an order costs, in cents. */
      export function total(lines) {
        const goods = lines.reduce((sum, line) => sum + line.cents * line.quantity, 0);
        return goods + shipping(goods);
      }

      function shipping(goods) {
        return goods >= FREE_SHIPPING_FROM ? 0 : SHIPPING;
      }
    test/invoice.test.js: |
      import assert from 'node:assert/strict';
      import { it } from 'node:test';
      import { total } from '../src/invoice.js';

      it('adds shipping to a small order', () => {
        assert.equal(total([{ cents: 250, quantity: 2 }]), 995);
      });

      it('ships an order of 50.00 for free', () => {
        assert.equal(total([{ cents: 2500, quantity: 2 }]), 5000);
      });

- branch: feat/bulk-discount
  message: Add a discount for ten or more of an item
  files:
    src/invoice.js: |
      const FREE_SHIPPING_FROM = 5000;
      const SHIPPING = 495;
      const BULK_FROM = 10;

      /** What an order costs, in cents. */
      export function total(lines) {
        const goods = lines.reduce((sum, line) => sum + price(line), 0);
        return goods + shipping(goods);
      }

      function shipping(goods) {
        return goods > FREE_SHIPPING_FROM ? 0 : SHIPPING;
      }

      function price({ cents, quantity }) {
        const full = cents * quantity;
        return quantity >= BULK_FROM ? Math.round(full * 0.9) : full;
      }
    test/discount.test.js: |
      import assert from 'node:assert/strict';
      import { it } from 'node:test';
      import { total } from '../src/invoice.js';

      it('takes a tenth off twenty items', () => {
        assert.equal(total([{ cents: 1000, quantity: 20 }]), 18000);
      });
