import type { Page } from '@playwright/test';
import { faultyRepository, TLS_OFF } from '@/testing/faulty-repository';
import { reportFindings, startScriptedModel } from '@/testing/scripted-model';
import { expectAccessible } from './support/accessibility';
import { download, expectState } from './support/run-page';
import { expect, test } from './support/test';

async function addRepository(page: Page, path: string) {
  await page.getByLabel('Path or clone URL').fill(path);
  await page.getByRole('button', { name: 'Add repository' }).click();
}

async function downloadValueReview(page: Page) {
  await page.getByRole('button', { name: 'Download' }).click();
  return download(page.getByRole('menuitem', { name: 'Value review as markdown' }));
}

test('without a key, a repository goes from review to an applied fix', async ({
  fixpoint,
  page,
}) => {
  const repo = faultyRepository();
  const { url } = await fixpoint.serve();
  await page.goto(url);
  await page.getByRole('link', { name: 'Review a repository' }).click();

  await addRepository(page, fixpoint.home);
  await expect(page.getByRole('main').getByRole('alert')).toContainText('git repository');
  await addRepository(page, repo.path);
  await expect(page.getByText('No model will look')).toBeVisible();
  await expect(page.getByRole('textbox', { name: 'Check 1' })).toHaveValue('npm test');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Use these commands' }).click();
  await expect(page.getByLabel('Checks')).toBeHidden();
  await page.getByRole('button', { name: 'Start review' }).click();

  await expectState(page, 'Awaiting approval');
  await expect(page.getByRole('list', { name: 'Reviewers' })).toContainText('no model looked');
  const approval = page.getByRole('region', { name: 'Approve a fix' });
  await expect(approval).toContainText('Rule rewrites');
  await expect(approval).toContainText('npm test');
  await expectAccessible(page);
  await approval.getByRole('button', { name: 'Approve 2 tasks' }).click();

  await expectState(page, 'Ready to apply');
  const gates = page.getByRole('list', { name: 'Gates' }).getByRole('listitem');
  await expect(gates.filter({ hasText: /^Checks/ })).toContainText('Passed');
  const patch = await download(page.getByRole('link', { name: 'Download patch' }));
  expect(patch).toContain('-it.only(');
  expect(repo.read('src/agent.js')).toBe(TLS_OFF);
  await expectAccessible(page);

  repo.write({ 'src/agent.js': '// mine\n' });
  await page.getByRole('button', { name: 'Apply the fix' }).click();
  await expect(page.getByText('The fix was not applied')).toBeVisible();
  expect(repo.read('src/agent.js')).toBe('// mine\n');
  repo.write({ 'src/agent.js': TLS_OFF });
  await page.getByRole('button', { name: 'Apply the fix' }).click();

  await expectState(page, 'Complete');
  expect(repo.read('src/agent.js')).not.toContain('false');
  expect(repo.git('status', '--porcelain')).toBe('');
  const markdown = await downloadValueReview(page);
  expect(markdown).toMatch(/^reviewer_model: "?builtin/m);
  expect(markdown).toContain('src/agent.js');
});

const WRONG = 'export const half = (n) => n / 3;\n';
const REGRESSION_TEST = `import assert from 'node:assert/strict';
import { it } from 'node:test';
import { half } from '../src/half.js';

it('halves', () => {
  assert.equal(half(6), 3);
});
`;
const FIX = [
  { name: 'edit_file', input: { path: 'src/half.js', old_text: 'n / 3', new_text: 'n / 2' } },
  { name: 'write_file', input: { path: 'test/half.test.js', content: REGRESSION_TEST } },
];

test('with a model, a failed review is retried and its fix is proven', async ({
  fixpoint,
  page,
}) => {
  const repo = faultyRepository(
    { 'src/half.js': WRONG },
    { '.fixpoint.yaml': 'code_review_dispatch:\n  checks: [npm test]\n' },
  );
  const model = await startScriptedModel(() => ({ status: 401 }));
  const { url } = await fixpoint.serve(model.env);
  await page.goto(`${url}/repositories`);
  await addRepository(page, repo.path);
  await expect(page.getByText('"npm test"', { exact: true })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Trust these settings' }).click();
  await expect(page.getByRole('region', { name: 'How fixes are checked' })).toBeVisible();
  await page.getByRole('link', { name: 'feat/pay' }).click();
  await page.getByLabel('What the change is meant to do').fill('Split a bill in two');
  await page.getByRole('button', { name: 'Start review' }).click();

  await expectState(page, 'Failed');
  await expect(page.getByText('This change has not been fully reviewed')).toBeVisible();
  await expectAccessible(page);
  model.script = ({ kind, reviewer, prompt, turn }) => {
    if (kind === 'fix') return turn === 0 ? { toolCalls: FIX } : undefined;
    if (reviewer !== 'value' || !prompt.includes('Split a bill in two')) return undefined;
    return reportFindings({
      file: 'src/half.js',
      evidence: WRONG.trim(),
      title: 'half divides by three',
      description: '<b>Wrong</b> ![pixel](/pixel.png) [see](javascript:void(0))',
    });
  };
  await page.getByRole('button', { name: 'Retry' }).click();

  await expectState(page, 'Awaiting approval');
  const finding = page.getByRole('article', { name: 'half divides by three' });
  await expect(finding).toContainText('<b>Wrong</b> [image: pixel] see');
  await expect(finding.locator('b, img, a[href^=javascript]')).toHaveCount(0);
  await expect(page.getByText(/model calls · .* tokens in/)).toBeVisible();
  await page.getByLabel('Guidance for the fixer').fill('Keep it an arrow function');
  await page.getByRole('button', { name: 'Approve 1 task' }).click();

  await expectState(page, 'Ready to apply');
  await expect(page.getByRole('region', { name: 'Apply the fix' })).toContainText('Proven');
  const asked = model.requests.find(({ kind }) => kind === 'fix');
  expect(asked?.prompt).toContain('Keep it an arrow function');
  await page.getByRole('button', { name: 'Apply the fix' }).click();

  await expectState(page, 'Complete');
  expect(repo.read('src/half.js')).toBe('export const half = (n) => n / 2;\n');
  expect(await downloadValueReview(page)).toContain('half divides by three');
  await model.close();
});

test('the example is approved and applied by keyboard alone', async ({ fixpoint, page }) => {
  const { url } = await fixpoint.serve();
  const { keyboard } = page;
  await page.goto(url);
  await expect(page.getByRole('button', { name: 'Try the example' })).toBeVisible();
  await expectAccessible(page);
  await page.reload();
  await expect(page.getByRole('button', { name: 'Try the example' })).toBeVisible();
  for (const key of ['Tab', 'Enter', 'Tab', 'Tab', 'Enter']) await keyboard.press(key);
  await expectState(page, 'Awaiting approval');

  await keyboard.type('gi');
  await expect(page.getByRole('region', { name: 'Awaiting approval' })).toContainText(
    /Blocked by .* due in/,
  );
  await expectAccessible(page);
  await keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('Next run');
  await expectAccessible(page);
  await keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await keyboard.type('j\n');

  await expect(page.getByRole('button', { name: 'Approve 1 task' })).toBeEnabled();
  await keyboard.type('jj');
  const finding = page.getByRole('article').first();
  await expect(finding).toBeFocused();
  await expect(finding).toContainText('5495 !== 5000');
  await keyboard.press('d');
  await expect(page.getByLabel('Reason')).toBeFocused();
  await keyboard.type('Meant to be so');
  await keyboard.press('Control+Enter');
  await expectState(page, 'Complete');
  await keyboard.press('z');
  await expect(page.getByRole('button', { name: 'Approve 1 task' })).toBeVisible();

  await keyboard.press('a');
  await expect(page.getByRole('dialog')).toContainText('TASK-101');
  await keyboard.press('Enter');
  await expectState(page, 'Ready to apply');
  await expect(page.getByText('Proven').first()).toBeVisible();
  await keyboard.press('Control+k');
  await expect(page.getByRole('option', { name: 'Add a discount' })).toBeVisible();
  await expectAccessible(page);
  await keyboard.type('apply\n');
  await expect(page.getByRole('dialog')).toContainText('Fast-forwards feat/bulk-discount');
  await keyboard.press('Enter');
  await expectState(page, 'Complete');
});
