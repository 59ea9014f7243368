import { test as base, expect } from '@playwright/test';
import { tempFolder } from '@/testing/temp-folder';
import { Fixpoint } from './fixpoint';

export { expect };

export const test = base.extend<{ fixpoint: Fixpoint }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads fixtures from this pattern
  fixpoint: async ({}, provide) => {
    const fixpoint = new Fixpoint(tempFolder());
    await provide(fixpoint);
    await fixpoint.stop();
  },

  // Naming the server makes it outlive this check: a page that loses it may fail to load a script.
  page: async ({ page, fixpoint: _server }, provide) => {
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => {
      // The browser itself logs every refused request, and journeys provoke some on purpose.
      const fromBrowser = message.text().startsWith('Failed to load resource');
      if (message.type() === 'error' && !fromBrowser) errors.push(message.text());
    });
    await provide(page);
    expect(errors).toEqual([]);
  },
});
