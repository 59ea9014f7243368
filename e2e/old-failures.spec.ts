import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { failingProject } from '@/testing/failing-project';
import { tempFolder } from '@/testing/temp-folder';
import { expectAccessible } from './support/accessibility';
import { expectState } from './support/run-page';
import { expect, test } from './support/test';

const LINT = 'echo "src/sum.js:1 Missing comment"; exit 2';

test('a person runs the checks, sees what already fails, and approves', async ({
  fixpoint,
  page,
}) => {
  const { repo, courier } = failingProject();
  const { url, api } = await fixpoint.serve();
  const lint = join(tempFolder(), 'lint');
  writeFileSync(lint, LINT);
  const config = { checks: ['node --test', `sh ${lint}`] };
  const run = await api.runs.start.mutate({ source: repo.path, config });
  await page.goto(`${url}/runs/${run.id}`);

  const approval = page.getByRole('region', { name: 'Approve a fix' });
  await expect(approval).toContainText('It is not known what already fails');
  await expect(approval).toContainText('on this machine, with no sandbox');
  await approval.getByRole('button', { name: 'Run the checks now' }).click();
  await expect(approval).toContainText('1 test and 1 command already fail');
  const failing = approval.getByRole('list', { name: 'Already failing' });
  await expect(failing).toContainText('ships abroad test/ship.test.js');
  await failing.getByText('End of the output').last().click();
  await expect(failing).toContainText('Missing comment');
  await expectAccessible(page);

  writeFileSync(courier, '');
  writeFileSync(lint, '');
  await approval.getByRole('button', { name: 'Run the checks again' }).click();
  await expect(approval).toContainText('2 checks pass');
  await approval.getByRole('button', { name: 'Approve 1 task' }).click();
  await expectState(page, 'Ready to apply');
});

test('the command line names what already fails, or how to find out', async ({ fixpoint }) => {
  const { repo } = failingProject();
  const review = (settings: object) => {
    const config = join(tempFolder(), 'config.yaml');
    const code_review_dispatch = { checks: ['node --test'], ...settings };
    writeFileSync(config, JSON.stringify({ code_review_dispatch }));
    return fixpoint.run(['review', '--config', config], { cwd: repo.path });
  };
  const named = '`node --test` exited with status 1\n    - ships abroad (test/ship.test.js)\n';
  expect(await review({ run_tests: { enabled: true } })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(named),
  });

  const [, runId = ''] = /To run them now: fixpoint check (\w+)/.exec((await review({})).stdout)!;
  const { status, report } = await fixpoint.json(['check', runId]);
  expect([status, report.old_failures]).toMatchObject([
    1,
    { status: 'checked', failures: [{ tests: [{ name: 'ships abroad' }], total: 1 }] },
  ]);
  expect((await fixpoint.run(['show', runId])).stdout).toContain(named);
});
