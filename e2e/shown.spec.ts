import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  BULK,
  PRICED_CONFIG,
  PRICED_PROJECT,
  pricing,
  pricingTests,
} from '@/testing/priced-project';
import { TestRepository } from '@/testing/repository';
import { reportFindings, startScriptedModel } from '@/testing/scripted-model';
import { tempFolder } from '@/testing/temp-folder';
import { expectAccessible } from './support/accessibility';
import { expectState } from './support/run-page';
import { expect, test } from './support/test';

const REPRODUCTION = {
  path: 'test/ten.test.js',
  content: pricingTests(['begins at <b>ten</b>', 'discount(10)', 10]),
  failure: '0 !== 10',
};
const MEND = { path: 'src/price.js', old_text: 'quantity > 10', new_text: 'quantity >= 10' };

test("a model's finding is reproduced, and its fix is proven by that test", async ({
  fixpoint,
  page,
}) => {
  const repo = new TestRepository(PRICED_PROJECT);
  const files = {
    'src/price.js': pricing({ extra: BULK.replace('>=', '>') }),
    'test/bulk.test.js': pricingTests(['gives ten off', 'discount(20)', 10]),
  };
  repo.branch('feature', files, 'Add a discount from ten items on');
  const config = join(tempFolder(), 'config.yaml');
  writeFileSync(config, JSON.stringify({ code_review_dispatch: PRICED_CONFIG }));
  const model = await startScriptedModel(({ kind, reviewer, prompt, turn }) => {
    if (kind === 'fix')
      return turn === 0 ? { toolCalls: [{ name: 'edit_file', input: MEND }] } : undefined;
    if (kind === 'verify' && turn === 0)
      return { toolCalls: [{ name: 'try_test', input: REPRODUCTION }] };
    if (kind === 'verify')
      return {
        answer: {
          reason: 'Ten gets nothing.',
          verdict: 'confirmed',
          confidence: 70,
          test: REPRODUCTION,
        },
      };
    if (reviewer !== 'value' || prompt.includes('quantity >= 10')) return undefined;
    return reportFindings({
      file: 'src/price.js',
      evidence: 'return quantity > 10 ? 10 : 0;',
      title: 'Ten items get no discount',
    });
  });
  const { url } = await fixpoint.serve(model.env);
  const { run } = (await fixpoint.json(['review', repo.path, '--config', config])).report;

  await page.goto(`${url}/findings`);
  await page.getByRole('button', { name: 'More filters' }).click();
  await page.getByRole('button', { name: 'Evidence' }).click();
  await page.getByRole('menuitemcheckbox', { name: 'Shown by a test' }).click();
  await page.keyboard.press('Escape');
  await expect(page.getByText('Shown', { exact: true })).toHaveCount(2);
  await page.goto(`${url}/branches/${run.topic}`);
  const finding = page.getByRole('article', { name: 'Ten items get no discount' });
  await expect(finding).toContainText(/Shown.*100% confidence.*begins at <b>ten<\/b>.*0 !== 10/s);
  await finding.getByText('Repeat it in your checkout').click();
  await expect(finding).toContainText('git apply "$patch"');
  await expect(page.getByText(/\d lines merely run/)).toBeVisible();
  await expectAccessible(page);

  await page.goto(`${url}/runs/${run.id}`);
  await page.getByRole('button', { name: 'Approve 1 task' }).click();
  await expectState(page, 'Ready to apply');
  await expect(page.getByRole('region', { name: 'Apply the fix' })).toContainText('Proven');
  expect(model.requests.find(({ kind }) => kind === 'fix')?.prompt).toContain(
    'demonstration (reproduction)',
  );
  await page.getByRole('button', { name: 'Apply the fix' }).click();
  await expectState(page, 'Complete');
  expect(repo.read(REPRODUCTION.path)).toBe(REPRODUCTION.content);
  await model.close();
});
