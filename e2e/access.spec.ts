import { randomBytes } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { EVAL_OF_INPUT, faultyRepository } from '@/testing/faulty-repository';
import { TestRepository } from '@/testing/repository';
import { pagePaths } from '@/testing/routes';
import { tempFolder } from '@/testing/temp-folder';
import { expectAccessible } from './support/accessibility';
import type { Fixpoint } from './support/fixpoint';
import { expect, test } from './support/test';

const PASSWORD = randomBytes(12).toString('hex');
const ADMIN = 'admin@example.com';
const VIEWER = 'viewer@example.com';
// A name that is never visited: the server also answers at its loopback address.
const SIGN_IN = { FIXPOINT_PUBLIC_URL: 'http://fixpoint.example' };

async function serveWithSignIn(fixpoint: Fixpoint) {
  const added = await fixpoint.run(['user', 'add', ADMIN, '--role', 'admin'], {
    input: `${PASSWORD}\n`,
  });
  expect(added.stdout).toBe(`Added ${ADMIN} as admin.\n`);
  return fixpoint.serve(SIGN_IN);
}

async function signIn(page: Page, email: string, password = PASSWORD) {
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password').fill(password);
  await page.getByRole('button', { name: 'Sign in' }).click();
}

async function chooseFromAccountMenu(page: Page, name: string) {
  await page.getByRole('button', { name: /^Account:/ }).click();
  await page.getByRole('menuitem', { name }).click();
}

test('a shared server needs a public URL and an admin before it starts', async ({ fixpoint }) => {
  const unnamed = await fixpoint.run(['serve', '--port', '0', '--host', '0.0.0.0']);
  expect(unnamed.status).toBe(2);
  expect(unnamed.stderr).toContain('will not listen on "0.0.0.0" without sign-in');

  const ownerless = await fixpoint.run(['serve', '--port', '0'], { env: SIGN_IN });
  expect(ownerless.status).toBe(2);
  expect(ownerless.stderr).toContain('fixpoint user add EMAIL --role admin');
});

test('the command line works beside the server, and from elsewhere with a token', async ({
  fixpoint,
}) => {
  const { url } = await serveWithSignIn(fixpoint);
  expect(statSync(join(fixpoint.home, 'server.json')).mode & 0o777).toBe(0o600);
  const repo = faultyRepository();
  const local = await fixpoint.run(['review', repo.path]);
  expect(local.stdout).toContain('http://fixpoint.example/runs/');

  const token = (await fixpoint.run(['token', 'add', ADMIN, 'ci', '--role', 'approver'])).stdout;
  const cwd = tempFolder();
  const env = { FIXPOINT_HOME: tempFolder(), FIXPOINT_URL: url, FIXPOINT_TOKEN: token };
  const remote = (...args: string[]) => fixpoint.run(args, { cwd, env });

  const unnamed = await remote('review');
  expect(unnamed).toMatchObject({ status: 2, stderr: expect.stringContaining(repo.path) });
  const { status, report } = await fixpoint.json(
    ['review', repo.path, '--out', 'reviews', '--sarif-out', 'found.sarif'],
    { cwd, env },
  );
  expect(status).toBe(1);
  expect(JSON.parse(readFileSync(join(cwd, 'reviews/feat-pay/summary.json'), 'utf8')).branch).toBe(
    'feat/pay',
  );
  expect(JSON.parse(readFileSync(join(cwd, 'found.sarif'), 'utf8')).version).toBe('2.1.0');
  expect((await remote('import', 'reviews', '--repo', repo.path)).status).toBe(0);
  expect(await remote('user', 'list')).toMatchObject({
    status: 2,
    stderr: 'fixpoint: This needs the admin role, and yours is approver. Ask an admin.\n',
  });

  const [{ id }] = (await fixpoint.json(['token', 'list'])).report;
  await fixpoint.run(['token', 'revoke', id]);
  expect(await remote('show', report.run.id)).toMatchObject({
    status: 2,
    stderr: 'fixpoint: That token is unknown or revoked. Make another in the dashboard.\n',
  });
});

test("an agent's hook on the server's machine needs no token", async ({ fixpoint }) => {
  await serveWithSignIn(fixpoint);
  const repo = new TestRepository({ 'README.md': 'A parser\n' });
  repo.write({ 'parse.js': EVAL_OF_INPUT });
  const stop = {
    hook_event_name: 'Stop',
    session_id: 'one',
    cwd: repo.path,
    last_assistant_message: 'TASK_COMPLETE',
  };
  const { stdout } = await fixpoint.run(['hook'], { input: JSON.stringify(stop) });
  expect(JSON.parse(stdout)).toEqual({
    decision: 'block',
    reason: expect.stringContaining('parse.js'),
  });
});

test('an admin makes an account, whose owner can read every page but decide nothing', async ({
  fixpoint,
  page,
}) => {
  test.slow();
  const { url } = await serveWithSignIn(fixpoint);
  const { run } = (await fixpoint.json(['review', faultyRepository().path])).report;
  await page.addInitScript(() => {
    document.addEventListener('securitypolicyviolation', (event) => {
      console.error(
        `${event.violatedDirective} blocked ${event.blockedURI} on ${location.pathname}`,
      );
    });
  });
  const dialog = page.getByRole('dialog');

  await page.goto(`${url}/accounts`);
  await signIn(page, ADMIN, 'not the password');
  await expect(page.getByText('The email or the password is wrong.')).toBeVisible();
  await expectAccessible(page);
  await signIn(page, ADMIN);
  await expect(page.getByLabel(`Role of ${ADMIN}`)).toBeDisabled();
  await page.getByRole('button', { name: 'Add account' }).click();
  await dialog.getByLabel('Email').fill(VIEWER);
  await dialog.getByLabel('Password').fill(PASSWORD);
  await dialog.getByRole('button', { name: 'Add account' }).click();
  await expect(page.getByLabel(`Role of ${VIEWER}`)).toHaveValue('viewer');
  await expectAccessible(page);

  await page.getByLabel(`Role of ${VIEWER}`, { exact: true }).press('ArrowDown');
  await dialog.getByLabel('New role').press('ArrowDown');
  expect((await fixpoint.run(['user', 'list'])).stdout).toContain(`viewer    ${VIEWER}`);
  await dialog.getByRole('button', { name: 'Make admin' }).click();
  await page.getByLabel(`Role of ${ADMIN}`, { exact: true }).selectOption('viewer');
  await expect(dialog).toContainText('This is your own account');
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await fixpoint.run(['token', 'add', VIEWER, 'ci']);
  await page.getByLabel(`Role of ${VIEWER}`, { exact: true }).selectOption('viewer');
  await dialog.getByRole('button', { name: 'Make viewer' }).click();
  await expect(page.getByRole('table')).toContainText('Viewer (made as admin');
  await chooseFromAccountMenu(page, 'Sign out');

  await signIn(page, VIEWER);
  await chooseFromAccountMenu(page, 'Password and tokens');
  await page.getByRole('button', { name: 'New token' }).click();
  await dialog.getByLabel('Name').fill('laptop');
  await dialog.getByRole('button', { name: 'Make token' }).click();
  await expect(dialog).toContainText(/FIXPOINT_TOKEN=fixpoint_\w{64}/);
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Close' }).click();
  await page.getByRole('button', { name: 'Change password…' }).click();
  await dialog.getByLabel('Current password').fill(PASSWORD);
  await dialog.getByLabel('New password').fill(`${PASSWORD}!`);
  await dialog.getByRole('button', { name: 'Change password' }).click();
  await expect(page.getByText('Changed your password')).toBeVisible();
  await expectAccessible(page);

  await page.goto(`${url}/runs/${run.id}`);
  await expect(
    page.getByText('Deciding needs the approver role, and yours is viewer.'),
  ).toBeVisible();
  await expect(page.getByRole('button', { name: /^(Approve|Dismiss|Cancel run)/ })).toHaveCount(0);
  await fixpoint.run(['dismiss', run.id, 'TASK-101', '--reason', 'Intended']);
  await page.goto(`${url}/settings`);
  await expect(page.getByLabel('Max fix iterations')).toBeDisabled();
  await expect(page.getByRole('button', { name: 'Show table' })).toBeEnabled();
  await expect(page.getByRole('button', { name: 'Test connection' })).toBeDisabled();

  await page.goto(`${url}/reviews`);
  await page.getByRole('main').getByRole('listitem').getByRole('link').first().click();
  await expect(page.locator('.text-syntax-keyword').first()).toBeVisible();

  // The shell names the account only once the page's scripts have run, under the policy.
  const shellPages = [...pagePaths(), '/no-such-page'].filter((path) => path !== '/sign-in');
  for (const path of shellPages) {
    const response = await page.goto(url + path.replace('[id]', run.id));
    expect(response?.headers()['content-security-policy']).toMatch(
      /script-src 'self'( '(nonce|sha256)-\S+')+$/,
    );
    await expect(page.getByRole('button', { name: /^Account:/ })).toBeVisible();
  }

  await fixpoint.run(['user', 'remove', VIEWER]);
  await expect(page).toHaveURL(/\/sign-in\?next=/);
});
