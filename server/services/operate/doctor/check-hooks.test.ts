import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { locateRepository } from '@/server/git/checkouts/locate-repository';
import { installHooks } from '@/server/services/agent-gate/hooks/install-hooks';
import { faultyRepository } from '@/testing/faulty-repository';
import { tempFolder } from '@/testing/temp-folder';
import { checkHooks } from './check-hooks';

it('tells hooks that work from those that are absent, broken or would fail open', async () => {
  const { path } = faultyRepository();
  const env = { PATH: tempFolder(), HOME: tempFolder() };
  const install = (command: string) => installHooks({ path, command, local: false, undo: false });
  const verdicts = async () =>
    (await checkHooks(await locateRepository(path), env)).map(
      ({ status, detail }) => `${status}: ${detail}`,
    );
  const notFound = (name: string) => `failed: ${name} is not found, so nothing is reviewed.`;

  expect(await verdicts()).toEqual([
    'warning: Not installed in this repository.',
    'warning: Not installed, so commits start no review.',
  ]);

  const moved = '/moved away/fixpoint.js';
  await install(`'${process.execPath}' '${moved}' hook`);
  expect(await verdicts()).toEqual([notFound(moved), notFound(moved)]);
  await install('fixpoint hook');
  expect(await verdicts()).toEqual([notFound('fixpoint'), notFound('fixpoint')]);
  writeFileSync(join(env.PATH, 'fixpoint'), '', { mode: 0o755 });
  expect(await verdicts()).toEqual(['ok: installed', 'ok: installed']);

  chmodSync(join(path, '.git/hooks/post-commit'), 0o644);
  writeFileSync(join(path, '.claude/settings.json'), '{');
  expect(await verdicts()).toEqual([
    expect.stringMatching(/^failed: .*it is not a JSON object/),
    'failed: Git cannot run it.',
  ]);
});
