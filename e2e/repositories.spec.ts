import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { faultyRepository } from '@/testing/faulty-repository';
import { tempFolder } from '@/testing/temp-folder';
import { expectAccessible } from './support/accessibility';
import { expect, test } from './support/test';

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

async function manage(page: Page, name: string) {
  await press(page, 'Manage repository');
  await page.getByRole('menuitem', { name }).click();
}

test('relinks, renames, fetches and removes repositories', async ({ page, fixpoint }) => {
  const { url, api } = await fixpoint.serve();
  const repo = faultyRepository(undefined, {
    '.fixpoint.yaml': 'code_review_dispatch:\n  aproval: auto\n',
  });
  const { id } = (await api.repositories.add.mutate({ source: repo.path })).repository;
  const moved = join(tempFolder(), 'moved');
  renameSync(repo.path, moved);

  await page.goto(`${url}/repositories`);
  await expect(page.getByText('Folder missing')).toBeVisible();
  await page.getByLabel('Path or clone URL').fill(moved);
  await press(page, 'Add repository');
  await press(page, 'Relink');
  await expect(page).toHaveURL(`${url}/repositories/${id}`);
  await expect(page.getByText('Did you mean "approval"?')).toBeVisible();
  await expect(page.getByRole('link', { name: 'feat/pay' })).toBeVisible();
  await manage(page, 'Rename…');
  await page.getByLabel('Name', { exact: true }).fill('Shop (old)');
  await press(page, 'Rename');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Shop (old)');

  renameSync(moved, repo.path);
  expect((await fixpoint.run(['repo', 'move', 'Shop (old)', '.'], { cwd: repo.path })).status).toBe(
    0,
  );
  expect((await fixpoint.json(['repo', 'list'])).report).toMatchObject([
    { id, name: 'Shop (old)', path: repo.path, missing: false },
  ]);
  expect(await fixpoint.run(['repo', 'remove', repo.path])).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('stay as they are'),
    stderr: expect.stringContaining('--yes'),
  });
  await manage(page, 'Remove…');
  await page.getByLabel('Type Shop (old) to confirm').fill('Shop (old)');
  await expectAccessible(page);
  await press(page, 'Remove repository');
  await expect(page.getByText('No repositories yet')).toBeVisible();

  const source = `file://${repo.path}`;
  const { repository: clone } = await api.repositories.add.mutate({ source });
  repo.git('branch', 'pushed-since');
  await page.goto(`${url}/reviews/new`);
  await expect(page.getByRole('combobox', { name: 'Branch' })).toContainText('pushed-since');
  repo.git('branch', 'pushed-later');
  await page.goto(`${url}/repositories/${clone.id}`);
  await expect(page.getByRole('link', { name: 'pushed-later' })).toBeVisible();
  repo.git('branch', 'pushed-now');
  await press(page, 'Fetch');
  await expect(page.getByRole('link', { name: 'pushed-now' })).toBeVisible();
  expect((await fixpoint.run(['repo', 'remove', `${source}.git/`, '--yes'])).status).toBe(0);
  expect([clone.path, repo.path].map(existsSync)).toEqual([false, true]);
});
