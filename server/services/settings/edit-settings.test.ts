import { rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { DEFAULT_CONFIG, type ConfigLayer } from '@/server/domain/settings/config';
import { flattenLayer } from '@/server/domain/settings/config-layers';
import { unknownRuleWarnings } from '@/server/domain/settings/unknown-rules';
import { addRepository } from '@/server/services/repositories/add-repository';
import { useApp, withEnv } from '@/testing/app';
import { TestRepository } from '@/testing/repository';
import { editSettings } from './edit-settings';
import { listRuleIds } from './rule-ids';
import { listSettingsChanges } from './settings-history';
import { exportSettings, readSettingsYaml } from './settings-yaml';
import { showSettings } from './show-settings';

const app = useApp();

async function scope(file?: string) {
  const repo = new TestRepository(file ? { '.fixpoint.yaml': file } : { 'a.txt': 'a\n' });
  const { id } = (await addRepository(app, repo.path)).repository;
  const edit = (actor: string, version: number, set: ConfigLayer, reset: string[] = []) =>
    editSettings(app, actor, { repositoryId: id, version, set, reset });
  return { repo, id, edit, show: () => showSettings(app, id) };
}

describe('where values come from', () => {
  it('names the layer of each inherited value, and holds back untrusted commands', async () => {
    const set = { max_concurrency: 2, fix_threshold: 'low' } as const;
    await editSettings(app, 'admin', { repositoryId: null, version: 0, set, reset: [] });
    const { edit, show } = await scope(
      'code_review_dispatch:\n  fix_threshold: critical\n  checks: [make]\n',
    );
    await edit('admin', 0, { scope_check: { max_file_changes: 3 } });

    const defaults = flattenLayer(DEFAULT_CONFIG);
    expect(await show()).toEqual({
      version: expect.any(Number),
      own: { 'scope_check.max_file_changes': 3 },
      inheritedConventions: [],
      inherited: { ...defaults, max_concurrency: 2, fix_threshold: 'critical' },
      inheritedFrom: {
        ...Object.fromEntries(Object.keys(defaults).map((key) => [key, 'default'])),
        max_concurrency: 'global',
        fix_threshold: 'file',
      },
      fileProblem: null,
      untrustedKeys: ['checks'],
      warnings: [],
      keys: [{ name: 'ANTHROPIC_API_KEY', isSet: false }],
      hasWebhookVariable: false,
    });
  });

  it('stays usable with a broken file, and with no folder', async () => {
    const { repo, edit, show } = await scope('code_review_dispatch:\n  approval: never\n');
    expect((await show()).fileProblem).toMatch(/^\.fixpoint\.yaml.*approval/);
    rmSync(repo.path, { recursive: true });
    await edit('admin', 0, { approval: 'auto' });
    expect(await show()).toMatchObject({
      own: { approval: 'auto' },
      fileProblem: expect.stringContaining(repo.path),
    });
  });
});

describe('two editors', () => {
  it('keeps both edits when they change different keys', async () => {
    const { edit, show } = await scope();
    await Promise.all([
      edit('first', 0, { mlflow: { max_traces: 5 } }),
      edit('second', 0, { mlflow: { max_tokens: 9 } }),
    ]);
    expect((await show()).own).toEqual({ 'mlflow.max_traces': 5, 'mlflow.max_tokens': 9 });
  });

  it('refuses the later edit of one key, whole, until its author has seen the other', async () => {
    const { edit, show } = await scope();
    await edit('first', 0, { confidence_threshold: 90 });
    const mine = { confidence_threshold: 60, auto_apply: true };
    await expect(edit('second', 0, mine)).rejects.toThrow(
      'Someone changed confidence_threshold while you were editing. Nothing was saved.',
    );
    const seen = await show();
    expect(seen.own).toEqual({ confidence_threshold: 90 });
    await edit('second', seen.version, mine);
    expect((await show()).own).toEqual(mine);
  });
});

it('lists who changed what, across pages', async () => {
  const { id, edit, show } = await scope();
  for (let value = 1; value <= 11; value += 1) {
    await edit('tuner', (await show()).version, { max_fix_iterations: value });
  }
  await edit('admin', (await show()).version, {}, ['max_fix_iterations']);

  const first = await listSettingsChanges(app, { repositoryId: id });
  const second = await listSettingsChanges(app, { repositoryId: id, cursor: first.nextCursor });
  const key = 'max_fix_iterations';
  const steps = [10, 9, 8, 7, 6, 5, 4, 3, 2, 1].map((before) => [
    'tuner',
    [{ key, before, after: before + 1 }],
  ]);
  expect([...first.entries, ...second.entries].map((e) => [e.actor, e.changes])).toEqual([
    ['admin', [{ key, before: 11 }]],
    ...steps,
    ['tuner', [{ key, after: 1 }]],
  ]);
  expect(second.nextCursor).toBeNull();
});

it('never gives out a key or a webhook URL, and keeps the URL through other edits', async () => {
  const { id, edit, show } = await scope();
  await edit('admin', 0, { webhook_url: 'http://127.0.0.1/hooks/hush' });
  await edit('admin', (await show()).version, { require_proof: true });

  const shown = await showSettings(withEnv(app, { ANTHROPIC_API_KEY: 'hush' }), id);
  const history = await listSettingsChanges(app, { repositoryId: id });
  const yaml = await exportSettings(app, { repositoryId: id, values: 'effective' });
  expect(JSON.stringify([shown, history, yaml])).not.toContain('hush');
  expect(shown.own).toEqual({ webhook_url: '[hidden]', require_proof: true });
  expect(shown.keys).toEqual([{ name: 'ANTHROPIC_API_KEY', isSet: true }]);
  expect(yaml).toMatch(/^# webhook_url is secret and was left out/);
});

it('reads back the YAML that it exports, and refuses a file without settings', async () => {
  const { id, edit, show } = await scope();
  await edit('admin', 0, {
    budget_usd: null,
    checks: ['echo "a: b"\nnpm test'],
    fix_agent: { command: ['node', 'fix.js'], env: ['FIXER_MODE'] },
    models: { fix: ['local/coder'] },
  });
  const text = await exportSettings(app, { repositoryId: id, values: 'own' });
  const { own } = await show();
  expect(readSettingsYaml({ name: 'a.yaml', text })).toEqual({ values: own, warnings: [] });
  expect(() => readSettingsYaml({ name: 'a.yaml', text: 'port: 80\n' })).toThrow(
    'a.yaml has no settings for Fixpoint. They belong under "code_review_dispatch:".',
  );
});

it('reads back an export with no values, and exports no webhook that nobody set', async () => {
  const { id } = await scope();
  const read = async (values: 'own' | 'effective') =>
    readSettingsYaml({
      name: 'config.yaml',
      text: await exportSettings(app, { repositoryId: id, values }),
    }).values;
  expect(await read('own')).toEqual({});
  expect(await read('effective')).toHaveProperty('approval');
  expect(await read('effective')).not.toHaveProperty('webhook_url');
});

it("knows a misspelt rule from a built-in one and from the repository's own", async () => {
  const { id, repo } = await scope();
  repo.commit({
    '.fixpoint/rules/alert.yaml': [
      'id: no-alert',
      'language: javascript',
      'severity: low',
      'category: code_smell',
      'confidence: 90',
      'message: An alert',
      'suggestion: Remove it.',
      'rule: { pattern: alert($A) }',
    ].join('\n'),
  });
  const disabled = ['eval-of-non-literal', 'eval-of-nonliteral', 'no-alert'];
  const misspelt = '"eval-of-nonliteral" is not a known rule. Did you mean "eval-of-non-literal"?';
  expect(unknownRuleWarnings(disabled, await listRuleIds(app, id))).toEqual([misspelt]);
  expect(unknownRuleWarnings(disabled, await listRuleIds(app, null))).toEqual([
    misspelt,
    expect.stringContaining(`"no-alert" is not a known rule. Unless it is a repository's own`),
  ]);
});
