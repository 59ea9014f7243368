import { defineConfig } from 'vitest/config';
import { NEEDS } from './testing/skips/needs.ts';

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['{server,components,testing}/**/*.test.ts'],
    setupFiles: ['testing/setup.ts'],
    tags: NEEDS,
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
