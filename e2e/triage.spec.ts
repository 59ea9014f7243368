import { faultyRepository, FOCUSED_TEST, TLS_OFF } from '@/testing/faulty-repository';
import { expectAccessible } from './support/accessibility';
import { HALF_HONEST_FIXER } from './support/half-honest-fixer';
import { expectState } from './support/run-page';
import { expect, test } from './support/test';

test('a lead narrows the findings, decides on several at once, and fixes a part', async ({
  fixpoint,
  page,
}) => {
  const { url, api } = await fixpoint.serve();
  const repo = faultyRepository();
  repo.commit({ 'README.md': 'Payments\n' }, 'Call `charge` once');
  const config = { fix_agent: HALF_HONEST_FIXER };
  const run = await api.runs.start.mutate({ source: repo.path, config });
  const other = faultyRepository({ 'src/https.js': TLS_OFF, 'test/b.test.js': FOCUSED_TEST });
  await api.runs.start.mutate({ source: other.path, config: { confidence_threshold: 100 } });
  const rows = page.getByRole('list', { name: 'findings' }).getByRole('listitem');
  const button = (name: string) => page.getByRole('button', { name, exact: true });

  await page.goto(`${url}/findings?priority=P0,P9&status=open`);
  await expect(rows).toHaveCount(2);
  await expect(page.getByText('“P9” is not a value of “priority”')).toBeVisible();
  await button('Remove it').click();
  await button('Priority: P0').click();
  await page.getByRole('menuitemcheckbox', { name: 'P1 high' }).click();
  await page.keyboard.press('Escape');
  await page.getByLabel('Sort').selectOption('By priority');
  await expect(rows).toHaveText([/^P0/, /^P0/, /^P1/, /^P1/]);
  expect(decodeURIComponent(page.url())).toContain('?priority=P0,P1&status=open&sort=priority');

  await rows.first().getByRole('link').first().focus();
  await page.keyboard.press('x');
  await button('Select all 4 open on this page').click();
  await expectAccessible(page);
  await button('Dismiss…').click();
  await page.getByLabel('Reason').fill('Only in tests');
  await button('Dismiss').click();
  await expect(page.getByText('Dismissed 4 findings')).toBeVisible();
  await expect(rows).toHaveCount(0);
  await button('Undo').click();
  await expect(rows).toHaveCount(4);
  await rows.first().getByRole('checkbox').click();
  await button('Select all 4 open on this page').click();
  await button('Make 2 tasks').dblclick();
  await expect(rows.filter({ hasText: 'TASK-' })).toHaveCount(4);

  await page.goto(`${url}/runs/${run.id}`);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Call charge once');
  const approval = page.getByRole('region', { name: 'Approve a fix' });
  await page.getByLabel('Guidance for the fixer').fill('Keep the agent');
  await page.getByRole('link', { name: 'Set up checks' }).click();
  await expect(approval).toBeHidden();
  await page.goBack();
  await expect(page.getByLabel('Guidance for the fixer')).toHaveValue('Keep the agent');
  await expect(approval).not.toContainText('writeFileSync');
  await approval.getByRole('group').filter({ hasText: 'commonjs' }).locator('summary').click();
  await expect(approval).toContainText('writeFileSync');
  await approval.getByRole('checkbox', { name: /sum\.test\.js/ }).click();
  await page.getByRole('button', { name: 'Approve 1 task' }).dblclick();
  await expectState(page, 'Ready to apply');
  await page.getByRole('button', { name: 'Apply the fix' }).dblclick();
  await expect(approval).toContainText(/The fix for TASK-\d+ was applied1 task still awaits/);
  await expect(page.getByLabel('Guidance for the fixer')).toHaveValue('');
  await expect(page.getByText('Nothing was done')).toBeHidden();

  await page.goto(`${url}/reviews/new?repository=${run.repositoryId}`);
  await page.getByLabel('Base').fill('feat/pay');
  await button('Start review').click();
  await expect(page.getByRole('main').getByRole('alert')).toContainText(/uncommitted work\.$/);
  await page.keyboard.press('Control+k');
  await page.getByRole('option', { name: 'Import reviews' }).click();
  await expect(page).toHaveURL(/reviews\/import$/);
});
