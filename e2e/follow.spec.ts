import { EVAL_OF_INPUT, faultyRepository, TLS_OFF } from '@/testing/faulty-repository';
import { startScriptedModel } from '@/testing/scripted-model';
import { expectAccessible } from './support/accessibility';
import { HALF_HONEST_FIXER } from './support/half-honest-fixer';
import { expectState, listedEvents } from './support/run-page';
import { expect, test } from './support/test';

test('a stale page cannot approve a run that has moved on', async ({ fixpoint, page }) => {
  const { url, api } = await fixpoint.serve();
  const { id: runId } = await api.runs.start.mutate({ source: faultyRepository().path });
  await page.goto(`${url}/runs/${runId}`);
  await expect(page.getByRole('button', { name: 'Approve 2 tasks' })).toBeEnabled();
  await page.keyboard.press('a');

  await api.findings.dismiss.mutate({ runId, findings: ['TASK-101'], reason: 'Intended' });
  await page.getByRole('dialog').getByRole('button', { name: 'Approve' }).click();

  await expect(page.getByRole('dialog')).toContainText('has changed since you loaded it');
  expect((await api.runs.get.query({ runId })).run.state).toBe('awaiting_approval');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Cancel run' }).click();
  await page.getByRole('button', { name: 'Cancel the run' }).click();
  await expectState(page, 'Cancelled');

  await page.goto(`${url}/runs?status=cancelled&q=pay`);
  await expect(page.getByRole('link', { name: 'Take payments' })).toBeVisible();
  await expectAccessible(page);
  await page.goto(`${url}/runs/unknown`);
  await expect(page.getByText('There is no run "unknown"')).toBeVisible();
  await page.goto(`${url}/nowhere`);
  await expect(page).toHaveTitle('Page not found · Fixpoint');
  await expectAccessible(page);
});

test('the inbox marks a run as overdue once its deadline passes', async ({ fixpoint, page }) => {
  const { url, api } = await fixpoint.serve();
  await api.runs.start.mutate({ source: faultyRepository().path });
  await page.clock.install();
  await page.goto(url);
  await expect(page.getByText('P0 immediate · due in')).toBeVisible();

  await page.clock.fastForward('03:30:00');

  await expect(page.getByText('P0 immediate · overdue by 2h')).toBeVisible();
  await expect(page.getByText('1 run overdue')).toBeVisible();
});

test('an escalation shows what was tried and offers three ways on', async ({ fixpoint, page }) => {
  const repo = faultyRepository({ 'src/agent.js': TLS_OFF, 'src/parse.js': EVAL_OF_INPUT });
  const { url, api } = await fixpoint.serve();
  const config = { fix_agent: HALF_HONEST_FIXER, approval: 'auto', max_fix_iterations: 1 } as const;
  await page.goto(url);
  const { id: runId } = await api.runs.start.mutate({ source: repo.path, config });
  await page
    .getByRole('region', { name: 'Escalated' })
    .getByRole('link', { name: 'Take payments' })
    .click();

  const tried = page.getByRole('list', { name: 'What was tried' }).getByRole('listitem');
  await expect(tried).toHaveText([/Attempt 1 Partly accepted.*suppress/]);
  await page.getByRole('button', { name: 'More attempts' }).click();
  await page.getByLabel('Guidance for the fixer').fill('Use JSON.parse');
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(tried).toHaveCount(2);

  await page.getByLabel('Compare with').selectOption('1');
  await expect(page.getByRole('row', { name: 'No cheating' })).toContainText(/Failed.*Failed/);
  await expect(page.getByRole('tabpanel')).toContainText(/try 1.*Use JSON\.parse.*try 2/s);
  await page.getByRole('button', { name: 'Take it by hand' }).click();
  await expect(page.getByText(/^git switch /)).toBeVisible();
  await page.reload();
  const branch = (await page.getByText(/^git switch /).innerText()).split(' ')[2];
  expect(repo.git('show', `${branch}:src/parse.js`)).toContain('try 2');
  await expectAccessible(page);

  await page.getByRole('button', { name: 'More attempts' }).click();
  await page.getByLabel('Guidance for the fixer').clear();
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(tried).toHaveCount(3);
  const { attempts } = await api.runs.get.query({ runId });
  expect(attempts.map(({ guidance }) => guidance)).toEqual([null, 'Use JSON.parse', null]);

  await page.getByRole('button', { name: 'Waive…' }).click();
  await page.getByLabel('Reason').fill('The input is our own');
  await expect(page.getByLabel('Keep the accepted fix')).toBeChecked();
  await page.getByRole('button', { name: 'Waive', exact: true }).click();
  await page.getByRole('button', { name: 'Apply the fix' }).click();
  await expectState(page, 'Complete');
  expect(repo.read('src/agent.js')).not.toContain('rejectUnauthorized');
  expect(repo.read('src/parse.js')).toBe(EVAL_OF_INPUT);
});

test('a failed run keeps the fix that was accepted before it failed', async ({
  fixpoint,
  page,
}) => {
  const repo = faultyRepository({ 'src/agent.js': TLS_OFF, 'src/parse.js': EVAL_OF_INPUT });
  const edit = { path: 'src/agent.js', old_text: '{ rejectUnauthorized: false }', new_text: '' };
  const model = await startScriptedModel(({ kind, prompt, turn }) => {
    if (kind !== 'fix' || turn > 0 || !prompt.includes('rejectUnauthorized')) return undefined;
    return { toolCalls: [{ name: 'edit_file', input: edit }] };
  });
  const { url, api } = await fixpoint.serve(model.env);
  const config = { approval: 'auto', max_fix_iterations: 1 } as const;
  const { id: runId } = await api.runs.start.mutate({ source: repo.path, config });
  await page.goto(`${url}/runs/${runId}`);
  await expectState(page, 'Escalated');
  model.script = () => ({ status: 401 });
  await api.runs.retry.mutate({ runId });
  await expectState(page, 'Failed');

  await page.getByRole('button', { name: 'Waive…' }).click();
  await page.getByLabel('Reason').fill('The key has expired');
  await expect(page.getByLabel('Keep the accepted fix')).toBeChecked();
  await page.getByRole('button', { name: 'Waive', exact: true }).click();
  await expectState(page, 'Ready to apply');
  await page.getByRole('button', { name: 'Undo', exact: true }).click();
  await expect(page.getByText('will still await approval')).toBeVisible();
  await page.getByRole('button', { name: 'Apply the fix' }).click();

  await expect(page.getByRole('button', { name: 'Approve 1 task' })).toBeVisible();
  expect(repo.read('src/agent.js')).not.toContain('rejectUnauthorized');
  await expectAccessible(page);
  await model.close();
});

test('a run whose commit is gone is reviewed again', async ({ fixpoint, page }) => {
  const repo = faultyRepository();
  const { url, api } = await fixpoint.serve();
  const { id: runId } = await api.runs.start.mutate({ source: repo.path });
  await page.goto(`${url}/runs/${runId}`);
  await expectState(page, 'Awaiting approval');
  repo.git('commit', '--quiet', '--amend', '--message', 'Take card payments');
  const kept = repo.git('for-each-ref', '--format=%(refname)', 'refs/fixpoint').split('\n');
  for (const ref of kept) repo.git('update-ref', '-d', ref);
  repo.git('reflog', 'expire', '--expire=now', '--all');
  repo.git('gc', '--quiet', '--prune=now');

  await page.getByRole('button', { name: 'Approve 2 tasks' }).click();
  await expect(page.getByRole('region', { name: 'Notifications' })).toContainText('Review again.');
  await page.getByRole('button', { name: 'Review again' }).click();

  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Take card payments');
  await expect(page.getByRole('button', { name: 'Approve 2 tasks' })).toBeEnabled();
});

test('eight tabs follow a run through a restart, each event once', async ({
  fixpoint,
  context,
}) => {
  test.slow();
  const server = await fixpoint.serve();
  const { url, api } = server;
  const { id: runId } = await api.runs.start.mutate({ source: faultyRepository().path });
  const tabs = [];
  for (let opened = 0; opened < 9; opened += 1) {
    const tab = await context.newPage();
    await tab.goto(`${url}/runs/${runId}?tab=activity`);
    await expectState(tab, 'Awaiting approval');
    tabs.push(tab);
  }
  // The first tab holds the streams, which another must now take over.
  await tabs.shift()!.close();
  const last = tabs.at(-1)!;

  server.child.kill('SIGTERM');
  await server.done;
  await expect(last.getByText('Reconnecting to Fixpoint')).toBeVisible();
  await fixpoint.run(['approve', runId]);
  fixpoint.start(['serve', '--port', new URL(url).port]);
  await last.getByRole('button', { name: 'Apply the fix' }).click({ timeout: 90_000 });

  for (const tab of tabs) await expectState(tab, 'Complete');
  const events = await api.runs.log.query({ runId, after: 0 });
  const numbers = events.map(({ number }) => number);
  for (const tab of tabs) await expect.poll(() => listedEvents(tab)).toEqual(numbers);
  await expectAccessible(last);
});
