import { describe, expect, it } from 'vitest';
import { DEFAULT_CONFIG } from '@/server/domain/settings/config';
import { BULK, PRICED_PROJECT, pricing, pricingTests } from '@/testing/priced-project';
import { modelForTest, ReviewedBranch, valueReports } from '@/testing/review-branch';

const config = {
  checks: ['node --test'],
  run_tests: { ...DEFAULT_CONFIG.run_tests, enabled: true, max_mutants: 0 },
};
const WRONG = { 'src/price.js': pricing({ extra: BULK.replace('>=', '>') }) };
const GOOD = {
  path: 'test/bulk.test.js',
  content: pricingTests(['gives ten off ten', 'discount(10)', 10]),
  failure: '0 !== 10',
};
const reports = valueReports({ file: 'src/price.js', evidence: 'return quantity > 10 ? 10 : 0;' });

/** The verifier tries the test, and gives it whatever it is told. */
async function verifiedWith(test: typeof GOOD) {
  const model = await modelForTest((request) => {
    if (request.kind !== 'verify') return reports(request);
    if (request.turn === 0) return { toolCalls: [{ name: 'try_test', input: test }] };
    return {
      answer: { reason: 'Ten is not more than ten.', verdict: 'confirmed', confidence: 85, test },
    };
  });
  const branch = new ReviewedBranch(PRICED_PROJECT, WRONG, { config, env: model.env });
  const judged = async (...options: Parameters<ReviewedBranch['review']>) =>
    (await branch.review(...options)).findings.find(({ origin }) => origin.kind === 'model')!;
  const finding = await judged();
  return { finding, judged, told: model.requests.at(-1)!.toolResults[0]!.text };
}

describe("a model's test", () => {
  it('that fails for its reason shows the finding, also in a later review that runs nothing', async () => {
    const { finding, judged, told } = await verifiedWith(GOOD);
    expect(told).toMatch(/^It shows the fault/);
    expect(finding).toMatchObject({
      confidence: 100,
      demonstration: {
        kind: 'reproduction',
        patch: expect.stringContaining('+++ b/test/bulk.test.js'),
        tests: [{ name: 'gives ten off ten' }],
      },
    });
    expect((await judged({}, { config: {} })).demonstration).toEqual(finding.demonstration);
  });

  const failing = (body: string) =>
    `${pricingTests()}import fs from 'node:fs';\ntest('shows', () => { ${body} });\n`;
  it.each([
    [
      'passes',
      { content: pricingTests(['gives ten off', 'discount(11)', 10]) },
      'It does not fail',
    ],
    ['has a syntax error', { content: 'test(;' }, 'It fails to load'],
    [
      'imports what is not there',
      { content: `import './nowhere.js';\n${GOOD.content}` },
      'It fails to load',
    ],
    ['fails for another reason', { failure: 'is not a number' }, 'A failure does not print'],
    [
      'changes the source',
      { content: failing("fs.appendFileSync('src/price.js', '\\n'); assert.equal(0, 10);") },
      "It changes the project's files",
    ],
    ['is the source', { path: 'src/price.js' }, 'is not the path of a test file'],
    ['replaces a test', { path: 'test/price.test.js' }, 'exists already'],
    [
      'fails on the base too',
      { content: pricingTests(['is wrong', 'shipping(5000)', 10]) },
      'It fails on the base too',
    ],
    [
      'never uses the code',
      { content: failing('assert.equal(0, 10);').replace(/import \* as.*/, '') },
      'It does not use src/price.js',
    ],
  ])('that %s leaves it argued', async (_what, change, problem) => {
    const { finding, told } = await verifiedWith({ ...GOOD, ...change });
    expect([finding.confidence, finding.filter, finding.demonstration, told]).toEqual([
      85,
      null,
      undefined,
      expect.stringContaining(problem),
    ]);
  });
});
