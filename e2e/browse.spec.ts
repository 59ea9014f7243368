import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { EVAL_OF_INPUT, faultyRepository, TLS_OFF } from '@/testing/faulty-repository';
import { tempFolder } from '@/testing/temp-folder';
import { expectAccessible } from './support/accessibility';
import { expect, test } from './support/test';

const HANDWRITTEN = readFileSync('testing/reviews/handwritten.md', 'utf8');

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
const openTab = (page, name) => page.getByRole('tab', { name }).click();

async function upload(page, name, content) {
  await page
    .locator('input[accept]')
    .setInputFiles({ name, mimeType: '', buffer: Buffer.from(content) });
  await page.getByRole('button', { name: 'Import', exact: true }).click();
}

async function dropAndImport(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.getByText('Drop review files').dispatchEvent('drop', { dataTransfer });
  await page.getByRole('button', { name: 'Import', exact: true }).click();
}

test('from a filtered list to a finding, its task and what the next push changed', async ({
  page,
  fixpoint,
}) => {
  test.slow();
  const { url } = await fixpoint.serve();
  const numbered = Array.from({ length: 30 }, (_, line) => `export const n${line} = 0;\n`).join('');
  const repo = faultyRepository(
    { 'src/agent.js': TLS_OFF, 'src/parse.js': numbered + EVAL_OF_INPUT, 'logo.png': '\0\0\0' },
    { 'src/parse.js': numbered },
  );
  await fixpoint.json(['review', repo.path, '--reviewers', 'value']);
  const rows = page.getByRole('list', { name: 'findings' }).getByRole('listitem');

  await page.goto(`${url}/findings`);
  await expect(rows).toHaveCount(2);
  await page.getByRole('button', { name: 'Status' }).click();
  await page.getByRole('menuitemcheckbox', { name: 'Open' }).click();
  await page.keyboard.press('Escape');
  await page.getByLabel('Search findings').fill('parse.js');
  await expect(rows).toHaveCount(1);
  await page.reload();
  await expect(page.getByLabel('Search findings')).toHaveValue('parse.js');
  await expect(page.getByRole('button', { name: 'Status: Open' })).toBeVisible();
  await expect(rows).toHaveText([/src\/parse\.js:32/]);
  await expectAccessible(page);

  await page.keyboard.press('j');
  await page.keyboard.press('Enter');
  const card = page.getByRole('article').filter({ hasText: 'src/parse.js:32' });
  await expect(card).toBeFocused();
  await expect(card.locator('xpath=../../preceding-sibling::*[1]')).toHaveText(/eval\(text\);$/);
  await expect(page.locator('.text-syntax-keyword').first()).toBeVisible();
  await expect(page.getByText('No model looked').first()).toBeVisible();
  await expect(page.getByText('Binary file added.')).toBeVisible();
  await page.getByRole('button', { name: 'Show 27 unchanged lines' }).click();
  await expect(page.getByText('export const n0 = 0;')).toBeVisible();
  await page.getByRole('button', { name: 'Split' }).click();
  await expect(page.getByText('export const n0 = 0;')).toHaveCount(2);
  await expectAccessible(page);
  const reviewUrl = page.url();
  await page.setViewportSize({ width: 390, height: 844 });
  await expect(page.getByText('export const n0 = 0;')).toHaveCount(1);
  await page.setViewportSize({ width: 1360, height: 900 });

  await card.getByRole('link', { name: /^TASK-/ }).click();
  await page.getByRole('button', { name: 'Copy as TaskCreate JSON' }).click();
  expect(JSON.parse(await clipboard(page))).toEqual({
    subject: await page.getByRole('heading', { level: 1 }).textContent(),
    description: expect.stringContaining('\n\nSuggestion: '),
    activeForm: 'Fixing security_vulnerability in src/parse.js',
  });
  await expectAccessible(page);

  repo.commit({ 'src/agent.js': null });
  await fixpoint.json(['review', repo.path, '--reviewers', 'value']);
  await page.goto(reviewUrl);
  await page.getByRole('button', { name: 'See what changed' }).click();
  await expect(page.getByRole('region', { name: 'Resolved' })).toContainText('src/agent.js');
  await expect(page.getByRole('region', { name: 'Ongoing' })).toContainText('src/parse.js');
  await expectAccessible(page);

  await openTab(page, 'Overview');
  await expect(page.getByRole('region', { name: 'Version history' })).toContainText('2.0.0');
  await expectAccessible(page);

  await openTab(page, 'Markdown');
  await page.getByRole('button', { name: 'Copy', exact: true }).click();
  await expectAccessible(page);
  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('menuitem', { name: 'This review as Markdown' }).click();
  const file = readFileSync(await (await downloading).path(), 'utf8');
  expect(file).toContain('status: superseded');
  expect(await clipboard(page)).toBe(file);

  for (const [list, length] of [
    ['reviews', 2],
    ['tasks', 3],
  ] as const) {
    await page.goto(`${url}/${list}`);
    await expect(page.getByRole('list', { name: list }).getByRole('listitem')).toHaveCount(length);
    await expectAccessible(page);
  }
});

test('an upload reports on each file, and reads without its commit', async ({ page, fixpoint }) => {
  const { url, api } = await fixpoint.serve();
  await api.repositories.add.mutate({ source: faultyRepository().path });
  const zip = zipSync({
    'good.md': Buffer.from(HANDWRITTEN.replace('findings_count: 2', 'findings_count: 5')),
    'bad.md': Buffer.from('Just a note.'),
  });

  await page.goto(`${url}/reviews/import`);
  await upload(page, 'reviews.zip', zip);

  const results = page.getByRole('region', { name: 'Result' }).getByRole('listitem');
  await expect(results).toHaveText([
    /bad\.md.*Not imported.*bad\.md:1: /,
    /good\.md.*2 findings, 1 task.*Imported.*findings_count/,
  ]);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'REVIEW-value-007' }).click();
  await expect(page.getByRole('article')).toHaveCount(2);
  await expectAccessible(page);
  await openTab(page, 'Diff');
  await expect(page.getByText('Commit 9f3c2ab is not in')).toBeVisible();
});

test('a coverage report from the form marks the lines that no test runs', async ({
  page,
  fixpoint,
}) => {
  const { url, api } = await fixpoint.serve();
  await api.repositories.add.mutate({ source: faultyRepository().path });
  // Large enough to be gzipped by the browser, and parsed in a process of its own.
  const buffer = Buffer.from('SF:src/agent.js\nDA:1,1\nDA:3,0\nend_of_record\n'.repeat(30_000));
  const huge = join(tempFolder(), 'huge.info');
  writeFileSync(huge, '');
  truncateSync(huge, 200e6);
  const result = {
    ruleId: 'spelling',
    level: 'error',
    message: { text: 'The café is misspelt' },
    locations: [
      { physicalLocation: { artifactLocation: { uri: 'src/agent.js' }, region: { startLine: 1 } } },
    ],
  };
  const sarif = {
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'lint' } }, results: [result] }],
  };

  await page.goto(`${url}/reviews/new`);
  await page.getByText('Reviewers and reports').click();
  await page.getByLabel('Coverage report').setInputFiles(huge);
  await page.getByRole('button', { name: 'Start review' }).click();
  await expect(page.getByText('huge.info has 200 MB, and a report may have 100.')).toBeVisible();
  await page
    .getByLabel('Coverage report')
    .setInputFiles({ name: 'lcov.info', mimeType: '', buffer });
  await page.getByLabel('SARIF').setInputFiles({
    name: 'lint.sarif',
    mimeType: '',
    buffer: Buffer.from(JSON.stringify(sarif), 'latin1'),
  });
  await page.getByRole('button', { name: 'Start review' }).click();
  await page.getByRole('link', { name: 'Test review' }).click();

  await expect(page.getByText('1 line that no test runs')).toBeVisible();
  await page.goto(`${url}/findings`);
  await expect(page.getByText('The café is misspelt').first()).toBeVisible();
});

test('text from repositories and models stays text', async ({ page, fixpoint }) => {
  const { url } = await fixpoint.serve();
  const tag = '<img src=x onerror=alert(1)>';
  const markdown = `${tag} [run](javascript:alert(1)) ![pixel](${url}/pixel.png)`;
  const repo = faultyRepository({ [`${tag}.js`]: `// ${tag} \u202e\n` });
  await fixpoint.json(['review', repo.path, '--reviewers', 'test']);
  const review = HANDWRITTEN.replace('9f3c2ab', repo.git('rev-parse', '--short', 'HEAD'))
    .replace('# Refund flow', `# ${tag}`)
    .replace(/^## Summary\n/m, `$&\nHostile ${markdown}\n`);
  const pictures = [];
  page.on(
    'request',
    (request) => /\/(x|pixel\.png)$/.test(request.url()) && pictures.push(request.url()),
  );

  await page.goto(`${url}/reviews/import`);
  await dropAndImport(page, 'hostile.md', review);
  await page.getByRole('link', { name: 'REVIEW-value-007' }).click();

  await expect(page.getByRole('heading', { level: 1 })).toHaveText(tag);
  await expect(page.getByRole('region', { name: 'Summary' })).toContainText(
    `Hostile ${tag} run [image: pixel]`,
  );
  for (const [tab, text] of [
    ['Diff', `// ${tag} U+202E`],
    ['Markdown', `Hostile ${tag}`],
  ]) {
    await openTab(page, tab);
    await expect(page.getByRole('tabpanel')).toContainText(text);
    await expect(page.locator('main img, a[href^=javascript]')).toHaveCount(0);
  }
  expect(pictures).toEqual([]);
});
