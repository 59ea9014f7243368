import { EVAL_OF_INPUT, faultyRepository, TLS_OFF } from '@/testing/faulty-repository';
import { reportFindings, startScriptedModel } from '@/testing/scripted-model';
import { expectAccessible } from './support/accessibility';
import { cardAt, expectVerdict, itemsOf, undoInToast } from './support/branch-page';
import { HALF_HONEST_FIXER } from './support/half-honest-fixer';
import { expectState } from './support/run-page';
import { expect, test } from './support/test';

const BRANCH = { name: 'Branch feat/pay' };
const TWO_P0 = { 'src/agent.js': TLS_OFF, 'src/parse.js': EVAL_OF_INPUT };

const press = (scope, name) => scope.getByRole('button', { name }).click();

test('a branch shows every reviewer in one diff, and stays blocked through a narrow review', async ({
  fixpoint,
  page,
}) => {
  const repo = faultyRepository();
  const { url, api } = await fixpoint.serve();
  const first = await api.runs.start.mutate({ source: repo.path });
  await page.goto(url);
  await page.getByRole('region', { name: 'Awaiting approval' }).getByRole('link', BRANCH).click();

  await expectVerdict(page, 'Blocked by 1 P0, 1 P1');
  await expect(itemsOf(page, 'Blockers')).toHaveText([/src\/agent\.js:3/, /sum\.test\.js:5/]);
  const tls = cardAt(page, 'src/agent.js:3');
  const focused = cardAt(page, 'test/sum.test.js:5');
  await expect(tls.locator('xpath=../../preceding-sibling::*[1]')).toHaveText(/false }\);$/);
  await expect(focused).toContainText('Test review');
  await expect(page.getByRole('button', { name: 'Approve 2 tasks' })).toBeEnabled();
  await expectAccessible(page);
  await itemsOf(page, 'Blockers').last().getByRole('button').click();
  await page.reload();
  await expect(focused).toBeFocused();
  await page.keyboard.press('k');
  await expect(tls).toBeFocused();

  repo.commit({ 'test/sum.test.js': null }, 'Drop the focused test');
  await api.runs.start.mutate({ source: repo.path, reviewers: ['test'] });
  await expectVerdict(page, 'Blocked by 1 P0');
  await expect(tls).toContainText('Not looked at again');
  await expect(tls.getByRole('button', { name: 'Dismiss' })).toBeVisible();
  await page.keyboard.press('3');
  await expect(page).toHaveURL(/tab=runs/);
  await expect(page.getByRole('list', { name: 'Runs' }).locator('> li')).toHaveText([
    /Latest.*1 resolved.*Value reviewer left out/,
    /Superseded.*\d new/,
  ]);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Open the run' }).click();
  await expect(page.getByRole('region', { name: 'From earlier runs' })).toContainText(
    'src/agent.js:3',
  );
  await expect(page.getByRole('button', { name: 'Approve 1 task' })).toBeEnabled();
  await expectAccessible(page);
  await press(page, 'Cancel run');
  await press(page, 'Cancel the run');
  await page.getByRole('link', BRANCH).click();
  await expectVerdict(page, 'Blocked by 1 P0');
  await press(page.getByRole('region', { name: 'needs another review' }), 'Review again');
  await expect(page.getByRole('button', { name: 'Approve 1 task' })).toBeEnabled();
  await expect(tls).toContainText('Ongoing');

  await page.goto(`${url}/runs/${first.id}`);
  await expect(page.getByRole('region', { name: 'The branch now' })).toContainText(
    'Blocked by 1 P0',
  );
  await expect(tls.getByRole('button')).toHaveCount(0);
  await tls.getByRole('link', { name: 'Open the current one' }).click();
  await expect(page).toHaveURL(/\/branches\//);
  await expect(tls).toBeFocused();

  for (const list of ['runs', 'reviews', 'findings', 'tasks']) {
    await page.goto(`${url}/${list}`);
    await page.getByRole('link', BRANCH).first().click();
    await expectVerdict(page, 'Blocked by 1 P0');
  }
});

test('on main, a fault of an earlier commit is shown with its code', async ({ fixpoint, page }) => {
  const repo = faultyRepository();
  const { url, api } = await fixpoint.serve();
  repo.git('checkout', '--quiet', 'main');
  repo.commit({ 'src/agent.js': TLS_OFF });
  const { topicId } = await api.runs.start.mutate({ source: repo.path });
  await page.goto(`${url}/branches/${topicId}`);
  await expectVerdict(page, 'Blocked by 1 P0');

  repo.commit({ 'notes.md': 'Harmless\n' }, 'Add notes');
  await api.runs.start.mutate({ source: repo.path });
  const outside = page.getByRole('region', { name: 'Outside the diff' });
  await expect(outside.locator('pre').first()).toContainText('rejectUnauthorized: false');
  await expect(page.getByRole('button', { name: 'Approve 1 task' })).toBeEnabled();
  await expectVerdict(page, 'Blocked by 1 P0');

  repo.commit({ 'src/agent.js': null });
  await press(page, 'Review again');
  await expectVerdict(page, 'Nothing blocks');
  await expectAccessible(page);

  repo.commit({ 'src/parse.js': EVAL_OF_INPUT });
  await page.reload();
  await expectVerdict(page, 'Nothing blocks · new commits not reviewed');
});

test('each decision is undone alone, from its toast or later from its card', async ({
  fixpoint,
  page,
}) => {
  const { url, api } = await fixpoint.serve();
  const { topicId } = await api.runs.start.mutate({ source: faultyRepository().path });
  await page.goto(`${url}/branches/${topicId}`);
  await expectVerdict(page, 'Blocked by 1 P0, 1 P1');
  const tls = cardAt(page, 'src/agent.js:3');
  const decisions = tls.getByRole('list', { name: 'Decisions' }).getByRole('listitem');

  await press(tls, 'Priority');
  await page.getByRole('menuitem', { name: 'P3' }).click();
  await expectVerdict(page, 'Blocked by 1 P1');
  await press(tls, 'Make a task');
  await expectVerdict(page, 'Blocked by 1 P1, 1 P3');
  await undoInToast(page, 'is now P3').click();
  await expectVerdict(page, 'Blocked by 1 P0, 1 P1');
  await expect(decisions).toHaveText([/made a task of it/]);

  await press(tls, 'Dismiss');
  await page.getByLabel('Reason').fill('<b>Only</b> a test server');
  await page.keyboard.press('Control+Enter');
  await expectVerdict(page, 'Blocked by 1 P1');
  await press(tls, 'Reopen');
  await expectVerdict(page, 'Blocked by 1 P0, 1 P1');
  await page.reload();
  await expect(decisions).toHaveText([/made a task/, /dismissed it: <b>Only<\/b>/, /reopened it/]);
  await expectAccessible(page);
  await tls.focus();
  await page.keyboard.press('u');
  await expectVerdict(page, 'Blocked by 1 P1');
  await press(tls, 'Undo: dismissed it');
  await expectVerdict(page, 'Blocked by 1 P0, 1 P1');

  await page.getByRole('link', { name: 'Value review' }).click();
  const summary = page.getByRole('region', { name: 'Summary' });
  await expect(summary).toContainText('1 finding (1 P0)');
  await press(tls, 'Priority');
  await page.getByRole('menuitem', { name: 'P2' }).click();
  await expect(summary).toContainText('1 finding (1 P2)');
  await expect(page.getByRole('main').locator('header').getByText('1 P2')).toBeVisible();
});

test('a waiver is chosen, named everywhere, and keeps the accepted attempt', async ({
  fixpoint,
  page,
}) => {
  const repo = faultyRepository(TWO_P0);
  const { url, api } = await fixpoint.serve();
  const config = { fix_agent: HALF_HONEST_FIXER, approval: 'auto', max_fix_iterations: 3 } as const;
  const { id: runId, topicId } = await api.runs.start.mutate({ source: repo.path, config });
  await page.goto(`${url}/branches/${topicId}`);
  await page.getByRole('button', { name: 'Waive…' }).click({ timeout: 90_000 });
  const { acceptedAttempt, attempts } = await api.runs.get.query({ runId });
  expect(acceptedAttempt).toBeLessThan(attempts.length);

  const dialog = page.getByRole('dialog');
  const waivable = dialog.getByRole('listitem');
  await expect(waivable).toHaveText([/src\/parse\.js/]);
  await dialog.getByLabel('Keep the accepted fix').uncheck();
  await expect(dialog.getByLabel('src/agent.js')).not.toBeChecked();
  await expect(dialog).toContainText('The accepted fix is given up. 1 finding will still block');
  await dialog.getByLabel('Keep the accepted fix').check();
  await dialog.getByLabel('Reason').fill('The input is our own');
  await expectAccessible(page);
  await press(dialog, 'Waive');
  await expectVerdict(page, 'Blocked by 1 P0 · 1 P0 waived');
  await expect(undoInToast(page, 'Waived 1 P0')).toBeVisible();
  await expect(itemsOf(page, 'Waivers')).toHaveText([/parse\.js.*The input is our own/]);

  const line = `Fix accepted on attempt ${acceptedAttempt} · 1 P0 waived`;
  await page.goto(url);
  await expect(page.getByRole('region', { name: 'Ready to apply' })).toContainText(line);
  await page.getByRole('link', { name: 'Take payments' }).click();
  await expect(page.getByRole('heading', { name: line })).toBeVisible();
  await expect(page.getByRole('button', { pressed: true })).toContainText(
    `Attempt ${acceptedAttempt}`,
  );

  await page.getByRole('link', BRANCH).click();
  await expectVerdict(page, 'Blocked by 1 P0 · 1 P0 waived');
  await press(page, 'Apply the fix');
  await expectVerdict(page, 'Nothing blocks · 1 P0 waived');
  await expectAccessible(page);
  await press(cardAt(page, 'src/parse.js:2'), 'Undo: waived it');
  await expectVerdict(page, 'Blocked by 1 P0');
  await expect(page.getByRole('button', { name: 'Approve 1 task' })).toBeVisible();
});

test('a failed reviewer is not green, and waiving it waives no finding', async ({
  fixpoint,
  page,
}) => {
  const repo = faultyRepository({ 'src/half.js': 'export const half = (n) => n / 2;\n' });
  const model = await startScriptedModel(({ reviewer }) =>
    reviewer === 'value' ? { status: 401 } : undefined,
  );
  const { url, api } = await fixpoint.serve(model.env);
  const { topicId } = await api.runs.start.mutate({ source: repo.path });
  await page.goto(`${url}/branches/${topicId}`);
  await expectVerdict(page, 'Not fully reviewed');
  await expectAccessible(page);

  repo.commit({ 'src/agent.js': TLS_OFF });
  await press(page, 'Review again');
  await expectVerdict(page, 'Blocked by 1 P0');
  await expect(
    cardAt(page, 'src/agent.js:3').getByRole('button', { name: 'Dismiss' }),
  ).toBeVisible();
  await press(page, 'Waive…');
  const dialog = page.getByRole('dialog', { name: 'Waive the Value reviewer' });
  await expect(dialog.getByLabel('src/agent.js')).not.toBeChecked();
  await dialog.getByLabel('Reason').fill('The key has expired');
  await press(dialog, 'Waive');
  await expectVerdict(page, 'Blocked by 1 P0 · a failed review waived');
  await expect(page.getByRole('button', { name: 'Approve 1 task' })).toBeVisible();
  await model.close();
});

test('a folded file opens when a finding arrives in it', async ({ fixpoint, page }) => {
  const evidence = 'export const half = (n) => n / 3;';
  const repo = faultyRepository({ 'src/half.js': `${evidence}\n` });
  const model = await startScriptedModel(() => ({ status: 401 }));
  const { url, api } = await fixpoint.serve(model.env);
  const { topicId, id: runId } = await api.runs.start.mutate({ source: repo.path });
  await expect.poll(async () => (await api.runs.get.query({ runId })).run.state).toBe('failed');
  await page.goto(`${url}/branches/${topicId}`);
  await expect(page.getByRole('button', { name: 'src/half.js', expanded: false })).toBeVisible();

  model.script = ({ reviewer }) =>
    reviewer === 'value' ? reportFindings({ file: 'src/half.js', evidence }) : undefined;
  await press(page, 'Retry');
  await expect(cardAt(page, 'src/half.js:1')).toBeVisible();
  await model.close();
});

test('a ready fix is superseded only after a warning, and a conflict offers a new review', async ({
  fixpoint,
  page,
}) => {
  const repo = faultyRepository({ 'src/agent.js': TLS_OFF });
  const { url, api } = await fixpoint.serve();
  const run = await api.runs.start.mutate({ source: repo.path, config: { approval: 'auto' } });
  await page.goto(`${url}/runs/${run.id}`);
  await expectState(page, 'Ready to apply');

  await page.goto(`${url}/repositories/${run.repositoryId}`);
  await page.getByRole('link', { name: 'feat/pay' }).click();
  await press(page, 'Start review');
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('has an accepted fix that is not applied');
  await press(dialog, 'Cancel');
  expect((await api.browse.topic.query({ id: run.topicId })).runId).toBe(run.id);

  repo.commit({ 'src/agent.js': TLS_OFF.replace('false', 'false, keepAlive: true') });
  await page.goto(`${url}/runs/${run.id}`);
  await press(page, 'Apply the fix');
  await press(page.getByRole('region', { name: 'Apply the fix' }), 'Review again');
  await expect(dialog).toContainText('has an accepted fix that is not applied');
  await expectAccessible(page);
  await press(dialog, 'Supersede and review');
  await expect(page).not.toHaveURL(new RegExp(run.id));
  await expectState(page, 'Ready to apply');
});

test('a run that Apply has followed with a review does not speak for the branch', async ({
  fixpoint,
  page,
}) => {
  const repo = faultyRepository({ 'src/agent.js': TLS_OFF });
  const { url, api } = await fixpoint.serve();
  const run = await api.runs.start.mutate({ source: repo.path });
  await page.goto(`${url}/runs/${run.id}`);
  await press(page, 'Approve 1 task');
  await expectState(page, 'Ready to apply');

  repo.commit({ 'src/parse.js': EVAL_OF_INPUT });
  await press(page, 'Apply the fix');
  await expectState(page, 'Complete');
  await expect(page.getByRole('region', { name: 'The branch now' })).toContainText(
    'Blocked by 1 P0',
  );
  await expect(page.getByRole('list', { name: 'Warnings' })).toContainText('src/parse.js');
  await expect(page.getByText('Nothing blocks', { exact: true })).toHaveCount(0);
  await expectAccessible(page);

  await page.goto(url);
  await expect(page.getByRole('region', { name: 'Recently finished' })).toContainText(
    'A newer run speaks for the branch',
  );
});
