import { expect, it } from 'vitest';
import { modelForTest, ReviewedBranch, valueReports } from '@/testing/review-branch';

const TEST = { 'test/cart.test.ts': "it('adds', () => expect(total(1)).toBe(2));\n" };
const FILES = {
  ...TEST,
  'src/cart.ts': 'export const total = (n: number) => n * 2;\n',
  'test/setup.ts': 'export const seed = 1;\n',
  'docs/cart.md': 'Carts have totals.\n',
};

async function reviewing(files: Record<string, string>) {
  const model = await modelForTest();
  const branch = new ReviewedBranch({}, files, { env: model.env });
  const givenTo = (type: string) =>
    model.requests.flatMap(({ reviewer, files }) => (reviewer === type ? files : [])).sort();
  return { model, branch, givenTo };
}

it('leaves tests to the test reviewer and prose to the value reviewer', async () => {
  const { branch, givenTo } = await reviewing(FILES);
  const { files } = await branch.review();
  expect(givenTo('value')).toEqual(['docs/cart.md', 'src/cart.ts', 'test/setup.ts']);
  expect(givenTo('test')).toEqual(['src/cart.ts', 'test/cart.test.ts', 'test/setup.ts']);
  expect(files.map(({ status }) => status)).toEqual(Array(4).fill('reviewed'));
});

it('gives the value reviewer the tests where the change has nothing else', async () => {
  const { branch, givenTo } = await reviewing(TEST);
  await branch.review();
  expect(givenTo('value')).toEqual(['test/cart.test.ts']);
});

it('keeps a finding in a test that the value reviewer made while it ran alone', async () => {
  const { model, branch } = await reviewing(FILES);
  model.script = valueReports({ file: 'test/cart.test.ts', evidence: 'expect(total(1))' });
  const fromModels = ({ findings }: Awaited<ReturnType<typeof branch.review>>) =>
    findings.filter(({ origin }) => origin.kind === 'model').map(({ file }) => file);
  expect(fromModels(await branch.review({ reviewers: ['value'] }))).toEqual(['test/cart.test.ts']);
  expect(fromModels(await branch.review())).toEqual(['test/cart.test.ts']);
});
