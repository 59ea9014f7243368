import type { Page } from '@playwright/test';
import { sandboxProblem } from '@/server/workspace/sandbox/availability';
import { EVAL_OF_INPUT, faultyRepository } from '@/testing/faulty-repository';
import { pathWithoutSandbox } from '@/testing/without-sandbox';
import { expectAccessible } from './support/accessibility';
import type { Fixpoint } from './support/fixpoint';
import { expectState } from './support/run-page';
import { expect, test } from './support/test';

const noSandbox = await sandboxProblem(process.env);

const SUITE = `import assert from 'node:assert/strict';
import { it } from 'node:test';

it('keeps a total', () => {});
it('rounds <b>half</b> up', () => assert.equal(Math.round(-0.5), -1, 'rounded the wrong way'));
`;

const REGRESSION_TEST = `import assert from 'node:assert/strict';
import { it } from 'node:test';
import { parse } from './src/parse.js';

it('runs no code', () => assert.throws(() => parse('1 + 1'), SyntaxError));`;

const field = (page: Page, name: string) => page.getByRole('textbox', { name, exact: true });
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const tryout = (page: Page) => page.getByRole('region', { name: 'Tryout' });
const howChecked = (page: Page) => page.getByRole('region', { name: 'How fixes are checked' });

async function openRepository(
  { page, fixpoint }: { page: Page; fixpoint: Fixpoint },
  onMain: Record<string, string>,
  env?: Record<string, string>,
) {
  const repo = faultyRepository(undefined, onMain);
  const { url, api } = await fixpoint.serve(env);
  const repositoryId = (await api.repositories.add.mutate({ source: repo.path })).repository.id;
  await page.goto(`${url}/repositories/${repositoryId}`);
  const saved = async () => (await api.settings.get.query({ repositoryId })).own;
  return { repo, url, repositoryId, saved };
}

test('tries the suggested commands, and turns the sandbox on', async ({ page, fixpoint }) => {
  test.skip(noSandbox !== null, 'this machine has no sandbox');
  const { saved } = await openRepository({ page, fixpoint }, { 'test/money.test.js': SUITE });
  await expect(field(page, 'Check 1')).toHaveValue('npm test');
  await button(page, 'Add check').click();
  await field(page, 'Check 2').fill('node --check src/sum.js');
  await button(page, 'Try these commands').click();

  await expect(tryout(page)).toContainText('Something failed in the sandbox');
  await expect(tryout(page)).toContainText('2 tests: 1 passed, 1 failed');
  await expect(tryout(page)).toContainText('only its exit status counts');
  const failing = page.getByRole('list', { name: 'Failing tests' });
  await expect(failing).toContainText('rounds <b>half</b> up');
  await expect(failing).toContainText('rounded the wrong way');
  await expectAccessible(page);

  await button(page, 'Try without the sandbox').click();
  await expect(tryout(page)).toContainText('1 test fails with it and without it');
  await expect(tryout(page)).toContainText('A check already fails');
  const confirm = button(page, 'Use these commands and turn the sandbox on');
  await field(page, 'Check 2').fill('true');
  await expect(confirm).toBeHidden();
  await field(page, 'Check 2').fill('node --check src/sum.js');
  await confirm.click();
  await expect(howChecked(page)).toContainText('On: commands run in the sandbox');
  expect(await saved()).toEqual({
    checks: ['npm test', 'node --check src/sum.js'],
    'sandbox.enabled': true,
  });
});

test('a proof names its tests, and says that the sandbox was used', async ({ page, fixpoint }) => {
  test.skip(noSandbox !== null, 'this machine has no sandbox');
  const repo = faultyRepository({ 'src/parse.js': EVAL_OF_INPUT });
  const { url, api } = await fixpoint.serve();
  const fix = `sed -i.old 's/eval(/JSON.parse(/' src/parse.js; rm src/*.old; echo "$0" > parse.test.js`;
  const config = {
    checks: ['npm test'],
    sandbox: { enabled: true },
    fix_agent: { command: ['sh', '-c', fix, REGRESSION_TEST] },
  };
  const run = await api.runs.start.mutate({ source: repo.path, config });
  await page.goto(`${url}/runs/${run.id}`);
  const approval = page.getByRole('region', { name: 'Approve a fix' });
  await expect(approval).toContainText('On: commands run in the sandbox');
  await approval.getByRole('button', { name: 'Approve 1 task' }).click();

  await expectState(page, 'Ready to apply');
  await expect(page.getByText('The checks ran in the sandbox.')).toBeVisible();
  const gate = page.getByRole('listitem').filter({ hasText: /^Red, then green/ });
  await expect(gate.getByRole('list', { name: 'Tests' })).toHaveText(
    /runs no code.*parse\.test\.js.*Failed without the fix.*Passed with the fix/,
  );
  await expectAccessible(page);
});

test('without a sandbox, runs only when asked, outlives a reload and can be cancelled', async ({
  page,
  fixpoint,
}) => {
  test.skip(process.platform !== 'linux', 'this is not Linux');
  const ticks = 'let n = 0;\nsetInterval(() => console.log(`tick ${++n}`), 20);\n';
  const { saved } = await openRepository(
    { page, fixpoint },
    { 'tick.js': ticks },
    { PATH: pathWithoutSandbox() },
  );
  await field(page, 'Check 1').fill('node tick.js');
  await button(page, 'Try these commands').click();
  await expect(tryout(page)).toContainText(/no sandbox.*bubblewrap/s);
  await button(page, 'Try without the sandbox').click();

  const log = page.getByRole('log', { name: 'Live output' });
  await expect(log).toContainText('tick 50');
  await page.reload();
  await expect(field(page, 'Check 1')).toHaveValue('node tick.js');
  await expect.poll(() => log.evaluate((box) => box.scrollTop)).toBeGreaterThan(0);
  await log.evaluate((box) => box.scrollTo({ top: 0 }));
  const height = () => log.evaluate((box) => box.scrollHeight);
  await expect.poll(height).toBeGreaterThan((await height()) + 1000);
  expect(await log.evaluate((box) => box.scrollTop)).toBe(0);
  await expectAccessible(page);
  await button(page, 'Cancel').click();
  await expect(tryout(page)).toContainText('Without the sandbox: cancelled');

  await field(page, 'Check 1').fill('node --check tick.js');
  await button(page, 'Try these commands').click();
  await button(page, 'Try without the sandbox').click();
  await expect(tryout(page)).toContainText('The sandbox stays off');
  await button(page, 'Use these commands').click();
  await expect(howChecked(page)).toContainText('Off: commands can reach');
  expect(await saved()).toEqual({ checks: ['node --check tick.js'] });
});

test('shows every option of a command, to trust and to edit', async ({ page, fixpoint }) => {
  const file = `code_review_dispatch:
  setup: [{run: ./install.sh, depends_on: [deps.txt]}]
  checks: [npm run lint, {run: pytest, paths: [api/**], junit: report.xml}]
  pass_env: [NPM_TOKEN]
  sandbox: {enabled: true, hosts: [example.com], services: ['localhost:5432'], memory_mb: 512}
`;
  const details = ['deps.txt', 'api/**', 'report.xml', 'NPM_TOKEN', 'example.com', ':5432', '512'];
  const { repo, url, repositoryId, saved } = await openRepository(
    { page, fixpoint },
    { '.fixpoint.yaml': file },
  );
  const { stdout, status } = await fixpoint.run(['trust', repo.path]);
  expect(status).toBe(2);
  for (const detail of details) {
    expect(stdout).toContain(detail);
    await expect(page.getByRole('main')).toContainText(detail);
  }
  await expect(button(page, 'Try these commands')).toBeHidden();
  await button(page, 'Trust these settings').click();
  for (const detail of details) await expect(howChecked(page)).toContainText(detail);
  await expectAccessible(page);

  await page.goto(`${url}/settings?repository=${repositoryId}`);
  await expect(field(page, 'Depends on of setup line 1')).toHaveValue('deps.txt');
  await field(page, 'Paths of check 2').fill('api/**\n/etc');
  await expect(
    page.getByText('Paths of check 2: Give a path inside the repository.'),
  ).toBeVisible();
  await field(page, 'Paths of check 2').fill('api/**\nlib/**');
  await expect(field(page, 'Process limit')).toBeHidden();
  await button(page, '2 more settings for Sandbox').click();
  await field(page, 'Process limit').fill('64');
  await expectAccessible(page);
  await button(page, 'Save').click();
  await expect(page.getByRole('region', { name: 'History' })).toContainText(
    'Checks: inherited → npm run lint, (run: pytest; junit: report.xml; paths: api/**, lib/**)',
  );
  expect(await saved()).toEqual({
    checks: ['npm run lint', { run: 'pytest', paths: ['api/**', 'lib/**'], junit: 'report.xml' }],
    'sandbox.max_processes': 64,
  });

  await page.goto(`${url}/repositories/${repositoryId}`);
  await expect(page.getByText('settings override the file’s checks')).toBeVisible();
  await button(page, 'Withdraw trust…').click();
  await button(page, 'Withdraw trust').click();
  await expect(button(page, 'Trust these settings')).toBeVisible();
  await page.getByRole('link', { name: 'Open settings' }).click();
  await expect(page.getByRole('region', { name: 'History' })).toContainText(
    /Withdrew trust in the repository’s file.*Checks: inherited.*Trusted the repository’s file/,
  );
});
