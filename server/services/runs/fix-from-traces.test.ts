import { expect, it } from 'vitest';
import { settle, useApp } from '@/testing/app';
import { fixerWriting } from '@/testing/fix-attempts';
import { TestRepository } from '@/testing/repository';
import { tracesFile } from '@/testing/traces';
import { requestApply } from './request-apply';
import { startReview } from './start-review';

const app = useApp();

const AGENT = 'def answer(name):\n    return TOOLS[name]()\n';
const MENDED = 'def answer(name):\n    return TOOLS.get(name, apologise)()\n';

it('waits for a person to apply the fix of a finding from traces, even under auto_apply', async () => {
  const repo = new TestRepository({ 'agent.py': AGENT });
  repo.branch('feature', { 'limits.py': 'RETRIES = 2\n' });
  const failing = { name: 'lookup_order', error: { type: 'KeyError', message: 'no such tool' } };
  const text = tracesFile(...Array.from({ length: 12 }, () => failing));
  const fix_agent = fixerWriting({ 'agent.py': MENDED });

  const { run, findings, attempts } = await settle(
    app,
    startReview(app, 'test', {
      source: repo.path,
      attachments: [{ kind: 'traces', name: 'traces.jsonl', text }],
      config: { approval: 'auto', auto_apply: true, fix_agent },
    }),
  );
  expect(findings).toMatchObject([{ category: 'error_pattern', file: null }]);
  expect(attempts).toMatchObject([{ proof: { verdicts: [{ verdict: 'cannot_tell' }] } }]);
  expect([run.state, repo.read('agent.py')]).toEqual(['ready_to_apply', AGENT]);

  const applied = await settle(app, requestApply(app, 'lead', { runId: run.id }));
  expect([applied.run.state, repo.read('agent.py')]).toEqual(['complete', MENDED]);
});
