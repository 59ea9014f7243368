import { defineConfig } from '@playwright/test';
import { findBrowser } from './scripts/find-browser.js';
import { isolateEnvironment } from './testing/environment';

isolateEnvironment();

export default defineConfig({
  testDir: 'e2e',
  timeout: 300_000,
  expect: { timeout: 30_000 },
  workers: 2,
  forbidOnly: true,
  reporter: [['list'], ['./testing/skips/playwright-reporter.ts']],
  use: {
    viewport: { width: 1360, height: 900 },
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findBrowser() },
  },
});
