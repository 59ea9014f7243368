import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, it } from 'vitest';
import type { App } from '@/server/services/app';
import { tryOpenApp } from '@/server/services/open-app';
import { showInbox } from '@/server/services/browse/inbox';
import { fileDocuments } from '@/server/services/export/file-documents';
import { loadRunContents } from '@/server/services/runs/run-contents';
import { dismissFindings } from '@/server/services/triage/triage';
import { listFindings } from '@/server/store/lists/list-findings';
import { listReviews } from '@/server/store/lists/list-reviews';
import { listRuns } from '@/server/store/lists/list-runs';
import { listTasks } from '@/server/store/lists/list-tasks';
import { currentSettings } from '@/server/store/settings';
import { newStorage } from '@/testing/app';
import { REFUND_REVIEW } from '@/testing/review-documents';
import { tempFolder } from '@/testing/temp-folder';
import { restoreBackup } from './restore-backup';

// What a released Fixpoint wrote, unzipped, so never make it again. Its rows are loaded before any
// later migration runs, which must therefore fill what it derives from them.
const STORED = new URL('../../../../testing/backups/0003_run_search.jsonl', import.meta.url);
const FIXED_RUN = 'fa6f0c92833b';
const IMPORTED_RUN = '7f421f485657';

let app: App;

beforeAll(async () => {
  const file = join(tempFolder(), 'fixpoint.backup');
  writeFileSync(file, gzipSync(readFileSync(STORED)));
  const env = await newStorage();
  expect((await restoreBackup(env, file)).warnings).toEqual([]);
  app = (await tryOpenApp({ ...process.env, ...env }, { echoLog: false }))!;
});

afterAll(() => app.close());

it('brings back runs, proofs, reviews and settings', async () => {
  expect(await loadRunContents(app.db, FIXED_RUN)).toMatchObject({
    run: { state: 'ready_to_apply', branch: 'feat/pay' },
    tasks: [{ key: 'TASK-101' }, { key: 'TASK-102' }],
    attempts: [{ outcome: 'accepted', proof: { level: 'checked' } }],
  });
  const [imported] = await fileDocuments(app.db, { runId: { in: [IMPORTED_RUN] } });
  expect(imported?.document).toMatchObject(REFUND_REVIEW);
  expect(await currentSettings(app.db, null)).toEqual({ max_fix_iterations: 2 });
});

it('shows its rows in every list, and in the inbox', async () => {
  const q = 'refund';
  expect((await listRuns(app.db, { q })).rows).toMatchObject([{ id: IMPORTED_RUN }]);
  expect((await listReviews(app.db, { q })).rows).toMatchObject([{ key: 'REVIEW-value-007' }]);
  expect((await listTasks(app.db, { q })).rows).toMatchObject([{ key: 'TASK-140' }]);
  expect((await listFindings(app.db, { q, priority: 'P0' })).rows).toHaveLength(1);
  expect((await listFindings(app.db, {})).rows).toHaveLength(4);
  const { waiting } = await showInbox(app);
  expect(waiting.map(({ id }) => id).sort()).toEqual([IMPORTED_RUN, FIXED_RUN]);
});

it('can be worked on', async () => {
  const dismissal = { runId: IMPORTED_RUN, findings: ['TASK-140'], reason: 'Known' };
  await dismissFindings(app, 'tester', dismissal);
  expect((await loadRunContents(app.db, IMPORTED_RUN)).run.state).toBe('complete');
  expect((await listFindings(app.db, { status: 'dismissed' })).rows).toHaveLength(1);
});
