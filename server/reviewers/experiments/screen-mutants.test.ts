import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { DEFAULT_CONFIG } from '@/server/domain/settings/config';
import { LINK_VITEST } from '@/testing/checked-project';
import { ReviewedBranch } from '@/testing/review-branch';
import { tempFolder } from '@/testing/temp-folder';

const FUNCTIONS = {
  area: '(w, h) => w * h',
  countDown: '(n) => { let steps = 0; while (n) { n = n - 1; steps++; } return steps; }',
  isOn: '(state) => state === "on"',
  isFree: '(n) => n >= 10',
  unused: '(n) => n + 1',
  flip: '(state) => state.on = state.on !== state.wanted',
};

const RUNNERS = [
  {
    name: 'vitest run --globals',
    tags: [],
    setup: [LINK_VITEST],
    type: 'module',
    give: 'export const ',
    use: "import * as shop from './shop.js';",
  },
  {
    name: 'jest',
    tags: ['jest'],
    setup: [],
    type: 'commonjs',
    give: 'exports.',
    use: "const shop = require('./shop.js');",
  },
];

for (const { name, tags, setup, type, give, use } of RUNNERS) {
  it(`tries many mutants in one start of ${name}`, { tags, timeout: 240_000 }, async () => {
    const log = join(tempFolder(), 'runs');
    const base = {
      'package.json': JSON.stringify({
        type,
        // The grep stands for a linter, which would refuse the switches.
        scripts: { test: `! grep -q globalThis shop.js && ${name}` },
      }),
      'old.test.js': `${use}\nit('is on', () => expect(shop.isOn('on')).toBe(true));\n`,
      'shop.js': `${give}isOn = () => true;\n`,
    };
    const files = {
      'shop.js': Object.entries(FUNCTIONS)
        .map(([key, code]) => `${give}${key} = ${code};\n`)
        .join(''),
      'shop.test.js': `${use}
it('multiplies', async () => expect(shop.area(2, 3)).toBe(6));
it('counts', () => expect(shop.countDown(2)).toBe(2));
it('is free', () => expect(shop.isFree(20)).toBe(true));
let calls = 0;
it('passes only once', () => {
  shop.flip({ on: true });
  expect(++calls).toBe(1);
});
`,
    };
    const run_tests = { ...DEFAULT_CONFIG.run_tests, enabled: true };
    const branch = new ReviewedBranch(base, files, {
      config: { setup, checks: [`printf . >> ${log}; npm test`], run_tests },
    });
    const { findings, reports } = await branch.review({ reviewers: ['test'] });

    const shown = findings.filter(({ demonstration }) => demonstration);
    expect(shown.map(({ lines }) => `${lines?.[0]}`).sort()).toEqual(['4', '6']);
    expect(reports[0]!.details).toMatchObject({ pinnedLines: { 'shop.js': [1, 2, 3] } });
    // The branch, its coverage, undoing, two for all mutants, each survivor, the base's coverage.
    expect(readFileSync(log, 'utf8').length).toBe(name === 'jest' ? 8 : 7);
  });
}
