import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { CONFIG_FILES } from '@/server/domain/settings/config';
import { faultyRepository } from '@/testing/faulty-repository';
import { reportFindings, startScriptedModel, verification } from '@/testing/scripted-model';
import { expectAccessible } from './support/accessibility';
import { expect, test } from './support/test';

const TOTAL = 'export const total = (a, b) => a - b;';

const field = (page: Page, label: string) =>
  page.getByRole('textbox', { name: label, exact: true });
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const saveBar = (page: Page) => page.getByRole('region', { name: 'Unsaved changes' });

async function save(page: Page) {
  await button(page, 'Save').click();
  await expect(saveBar(page)).toBeHidden();
}

test('previews a threshold, and the next review obeys it', async ({ page, fixpoint }) => {
  const model = await startScriptedModel(({ kind, reviewer }) => {
    if (kind === 'verify') return verification('confirmed', 70);
    if (reviewer !== 'value') return undefined;
    return reportFindings({ file: 'src/total.js', evidence: TOTAL, confidence: 70 });
  });
  const { url, api } = await fixpoint.serve(model.env);
  const repo = faultyRepository({ 'src/total.js': `${TOTAL}\n` });
  const review = async () => (await fixpoint.json(['review', repo.path])).report.run.state;
  expect(await review()).toBe('complete');

  const [repository] = await api.repositories.list.query();
  await page.goto(`${url}/settings?repository=${repository!.id}`);
  const effect = page.getByRole('status', { name: 'Effect on stored findings' });
  await expect(effect).toContainText('These thresholds block 0 of 1 stored finding.');
  await expect(page.getByText('Not enough decisions to suggest a threshold: 0 of')).toBeVisible();
  await expect(page.getByText('Not measured yet. Run fixpoint evaluate in')).toBeVisible();
  await field(page, 'Confidence threshold').fill('65');
  await expect(effect).toContainText('1 more would block; it was not dismissed.');
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Insights' }).click();
  await expect(page.getByRole('row', { name: 'claude-opus-5-5 1 0 0%' })).toBeVisible();
  await expect(page.getByText('You left settings unsaved')).toBeVisible();
  await expectAccessible(page);
  await page.goBack();
  await save(page);
  await expect(page.getByRole('region', { name: 'History' })).toContainText(
    'Confidence threshold: inherited → 65',
  );
  expect(await review()).toBe('awaiting_approval');
  await model.close();
});

test('tests the connection to each model without showing its key', async ({ page, fixpoint }) => {
  const model = await startScriptedModel();
  const { url } = await fixpoint.serve(model.env);
  await page.goto(`${url}/settings#models`);
  await expect(page.getByText('ANTHROPIC_API_KEY Set')).toBeVisible();
  await button(page, 'Test connection').click();
  await expect(page.getByText('claude-opus-5-5 is available')).toBeVisible();
  await field(page, 'Fix model 1').fill('claude-misspelt');
  await save(page);
  await button(page, 'Test connection').click();
  await expect(page.getByText('claude-misspelt cannot be used')).toBeVisible();
  expect(await page.content()).not.toContain(model.env.ANTHROPIC_API_KEY);
  await model.close();
});

test('refuses bad input and a lost update, and carries YAML between scopes', async ({
  page,
  fixpoint,
}) => {
  const { url, api } = await fixpoint.serve();
  const saved = async (repositoryId: string | null) =>
    (await api.settings.get.query({ repositoryId })).own;
  const { repository } = await api.repositories.add.mutate({ source: faultyRepository().path });
  await page.goto(`${url}/settings`);

  const attempts = field(page, 'Max fix iterations');
  await attempts.fill('99');
  await button(page, 'Add check').click();
  await page.keyboard.type('npm test');
  await button(page, 'Save').click();
  await expect(attempts).toBeFocused();
  await expect(attempts).toHaveAccessibleDescription('Enter 20 or less.');
  await attempts.fill('5');

  await api.settings.save.mutate({
    repositoryId: null,
    values: { max_fix_iterations: 2, auto_apply: true },
  });
  await button(page, 'Save').click();
  await expect(saveBar(page)).toContainText('Someone changed max_fix_iterations');
  await expect(page.getByText('was 2')).toBeVisible();
  await button(page, 'Overwrite theirs').click();
  await expect(saveBar(page)).toBeHidden();
  const values = { max_fix_iterations: 5, auto_apply: true, checks: ['npm test'] };
  expect(await saved(null)).toEqual(values);

  await button(page, 'Export').click();
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Download' }).click();
  const name = (await download).suggestedFilename();
  expect(CONFIG_FILES).toContain(name);
  const buffer = await readFile(await (await download).path());
  await page.keyboard.press('Escape');

  await page.getByRole('combobox', { name: 'Repository' }).selectOption(repository.id);
  await expect(page.getByText('From global settings')).toHaveCount(3);
  await button(page, 'Import').click();
  await field(page, 'Configuration').fill('code_review_dispatch:\n  aproval: auto\n');
  await button(page, 'Fill in settings').click();
  await expect(page.getByRole('dialog')).toContainText('Did you mean "approval"?');
  const windows = { name: 'old.yaml', mimeType: '', buffer: Buffer.from('# café', 'latin1') };
  await page.getByRole('dialog').locator('input[type=file]').setInputFiles(windows);
  await expect(field(page, 'Configuration')).toHaveValue('# café');
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Choose a file').click();
  await (await chooser).setFiles({ name, mimeType: 'application/yaml', buffer });
  await expect(field(page, 'Configuration')).toHaveValue(buffer.toString());
  await button(page, 'Fill in settings').click();
  await expect(page.getByText('Nothing in the file differs')).toBeVisible();
  await expect(saveBar(page)).toBeHidden();

  await api.settings.save.mutate({ repositoryId: null, values: {} });
  await page.reload();
  await button(page, 'Import').click();
  await field(page, 'Configuration').fill(buffer.toString());
  await button(page, 'Fill in settings').click();
  await save(page);
  expect(await saved(repository.id)).toEqual(values);

  await button(page, 'Reset Checks').click();
  await save(page);
  expect(await saved(repository.id)).toEqual({ max_fix_iterations: 5, auto_apply: true });

  await button(page, 'Add rule').click();
  await page.keyboard.type('eval-of-nonliteral');
  await expect(page.getByText('Did you mean "eval-of-non-literal"?')).toBeVisible();
});
