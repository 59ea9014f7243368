import { describe, expect, it } from 'vitest';
import { configSchema, DEFAULT_CONFIG } from './config';
import { mergeLayers, sourcesOf, splitByTrust, type ConfigLayers } from './config-layers';

describe('layers of settings', () => {
  const layers: ConfigLayers = {
    global: { confidence_threshold: 70, checks: ['a', 'b'], scope_check: { max_file_changes: 3 } },
    file: { confidence_threshold: 60, scope_check: { max_line_changes: 40 } },
    repository: { checks: ['c'] },
    command_line: { confidence_threshold: 0 },
  };

  it('has valid defaults', () => {
    expect(configSchema.parse(mergeLayers({}))).toEqual(DEFAULT_CONFIG);
  });

  it('lets the later win, key by key, and never merges lists', () => {
    expect(mergeLayers(layers)).toEqual({
      ...DEFAULT_CONFIG,
      confidence_threshold: 0,
      checks: ['c'],
      scope_check: { enabled: true, max_file_changes: 3, max_line_changes: 40 },
    });
    expect(sourcesOf(layers)).toMatchObject({
      confidence_threshold: 'command_line',
      checks: 'repository',
      'scope_check.enabled': 'default',
      'scope_check.max_file_changes': 'global',
      'scope_check.max_line_changes': 'file',
    });
  });

  it('holds back commands and endpoints', () => {
    expect(
      splitByTrust({
        fix_threshold: 'low',
        setup: [],
        checks: ['make'],
        mlflow: { tracking_uri: 'http://127.0.0.1:5000', max_traces: 5 },
      }),
    ).toEqual({
      safe: { fix_threshold: 'low', mlflow: { max_traces: 5 } },
      guarded: { checks: ['make'], mlflow: { tracking_uri: 'http://127.0.0.1:5000' } },
    });
  });
});
