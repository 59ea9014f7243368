import { expect, it } from 'vitest';
import { startReview } from '@/server/services/runs/start-review';
import { insertRun } from '@/server/store/runs/runs';
import { retireFindings } from '@/server/store/topics/topic-findings';
import { settle, useApp } from '@/testing/app';
import { faultyRepository } from '@/testing/faulty-repository';
import { findingHistory } from './finding-history';

const app = useApp();

it("recalls a branch's current findings always, and ended ones only for the files that a review changes", async () => {
  const { run, findings } = await settle(
    app,
    startReview(app, 'test', { source: faultyRepository().path }),
  );
  const { id: _id, usage: _usage, createdAt: _createdAt, ...like } = run;
  const next = { ...run, id: 'next' };
  const recalled = async (paths: string[]) =>
    (await findingHistory(app.db, next, paths)).map(({ file }) => file ?? '').sort();
  expect(await recalled([])).toEqual(['src/agent.js', 'test/sum.test.js']);

  for (let later = 0; later < 20; later += 1) await insertRun(app.db, like);
  expect(await recalled([])).toEqual(['src/agent.js', 'test/sum.test.js']);
  await retireFindings(
    app.db,
    findings.map(({ id }) => id),
  );
  expect(await recalled([])).toEqual([]);
  expect(await recalled(['src/agent.js', 'x'.repeat(5000)])).toEqual(['src/agent.js']);
});
