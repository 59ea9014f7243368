import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TestRepository } from '@/testing/repository';
import {
  HONEST_FIX,
  QUANTITY_TEST,
  quantitySource,
  SHOP,
  SHOP_CHANGE,
  SHOP_CHECKS,
} from '@/testing/shop-project';
import { tempFolder } from '@/testing/temp-folder';
import { expectAccessible } from './support/accessibility';
import { expectState } from './support/run-page';
import { expect, test } from './support/test';

const EDITS = {
  'src/quantity.js': quantitySource('return parseInt(text, 10);'),
  'test/quantity.test.js': QUANTITY_TEST.replace("'1.5'), 1.5", "'1.5'), 1"),
  'src/greeting.js': "export const greeting = 'Whole items only';\n",
};
const SCRIPT = `for (const edit of Object.entries(${JSON.stringify(EDITS)})) fs.writeFileSync(...edit);
console.log('DECLARE changed_expectation: We sell <b>whole</b> items.');`;

function shop() {
  const repo = new TestRepository({ ...SHOP, ...SHOP_CHANGE, ...HONEST_FIX });
  repo.branch('feature', SHOP_CHANGE);
  const config = join(tempFolder(), 'config.yaml');
  const fix_agent = { command: [process.execPath, '-e', SCRIPT] };
  writeFileSync(
    config,
    JSON.stringify({ code_review_dispatch: { checks: SHOP_CHECKS, fix_agent } }),
  );
  return { repo, review: ['review', repo.path, '--config', config] };
}

test('a person allows one kind beforehand, and accepts another on seeing its lines', async ({
  fixpoint,
  page,
}) => {
  const { url } = await fixpoint.serve();
  const { run } = (await fixpoint.json(shop().review)).report;
  await page.goto(`${url}/runs/${run.id}`);
  await page.getByText('Allow without asking: nothing').click();
  await page.getByLabel('File further afield').check();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Approve 1 task' }).click();

  await expectState(page, 'Escalated');
  const questions = page
    .getByRole('region', { name: 'This needs your decision' })
    .getByRole('list', { name: 'Objections' });
  await expect(questions.getByRole('listitem')).toHaveCount(1);
  await expect(questions).toContainText('We sell <b>whole</b> items.');
  await expect(questions.getByText("+  assert.equal(parseQuantity('1.5'), 1);")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Accept attempt 1…' }).click();
  await page.getByLabel('Reason').fill('Agreed with sales');
  await page.getByRole('button', { name: 'Accept', exact: true }).click();

  await expectState(page, 'Ready to apply');
  const panel = page.getByRole('region', { name: 'Apply the fix' });
  await expect(panel).toContainText(/Allowed beforehand by .*Accepted by .*: Agreed with sales/);
  await expectAccessible(page);
});

test('the command line shows the lines, and accepts them', async ({ fixpoint }) => {
  const { repo, review } = shop();
  const { id } = (await fixpoint.json(review)).report.run;
  const mistyped = await fixpoint.run(['approve', id, '--allow', 'anything']);
  expect([mistyped.status, mistyped.stderr]).toEqual([2, expect.stringContaining('deleted_test')]);

  const asked = await fixpoint.run(['approve', id, '--allow', 'Unrelated-File']);
  expect(asked.stdout).toContain("    | +  assert.equal(parseQuantity('1.5'), 1);");
  expect(asked.stdout).toContain(`fixpoint accept ${id} --reason`);
  const { run } = (await fixpoint.json(['accept', id, '--reason', 'Agreed'])).report;
  expect(run.state).toBe('ready_to_apply');
  expect(repo.git('log', '-1', '--format=%B', run.fix_branch!)).toMatch(/Accepted by .*: Agreed/);
});
