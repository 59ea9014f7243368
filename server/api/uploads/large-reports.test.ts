import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { checkReport } from '@/server/formats/check-report.aside';
import { pruneOldData } from '@/server/services/operate/prune-old-data';
import { attachmentsOfRun } from '@/server/store/runs/attachments';
import { settle } from '@/testing/app';
import { faultyRepository } from '@/testing/faulty-repository';
import { useSharedServer } from '@/testing/shared-server';
import { tracesFile } from '@/testing/traces';

const { app, api, local } = useSharedServer();
const repo = faultyRepository({ 'src/pay.js': 'charge();\nrefund();\n' });

type Order = Parameters<ReturnType<typeof api>['runs']['start']['mutate']>[0];
const start = (...attachments: NonNullable<Order['attachments']>) =>
  api(local).runs.start.mutate({ source: repo.path, attachments });

/** Large enough for a process of its own, and for several parts in the database. */
const NOISE = randomBytes(600_000).toString('hex');
const LCOV = `TN:${NOISE}\nSF:src/pay.js\nDA:1,1\nDA:2,0\nend_of_record\nSF:src/sum.js\nDA:1,1\nend_of_record\n`;

function sarifOn(...uris: string[]) {
  const results = uris.map((uri) => ({
    message: { text: 'Unchecked' },
    locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: 1 } } }],
  }));
  const tool = { driver: { name: 'lint', fullName: NOISE } };
  return JSON.stringify({ version: '2.1.0', runs: [{ tool, results }] });
}

it('reviews with large reports of each kind, however they are sent', async () => {
  const slow = { name: 'answer', ms: 90_000 };
  const traces = tracesFile({ ...slow, inputs: NOISE }, ...Array.from({ length: 249 }, () => slow));
  const { run, reviews, findings } = await settle(
    app,
    start(
      { kind: 'coverage', name: 'lcov.info', base64: gzipSync(LCOV).toString('base64') },
      { kind: 'sarif', name: 'lint.sarif', text: sarifOn('src/pay.js', 'src/sum.js', 'gone.js') },
      { kind: 'traces', name: 'traces.jsonl', base64: Buffer.from(traces).toString('base64') },
    ),
  );

  expect(run.problem).toBeNull();
  expect(findings.map(({ title }) => title)).toEqual(
    expect.arrayContaining(['No test runs 1 changed line', 'Unchecked']),
  );
  expect(Object.assign({}, ...reviews.map(({ metrics }) => metrics))).toMatchObject({
    coverage_percent: 66.67,
    traces_analyzed: 250,
  });
  expect(run.warnings.join()).toContain('left out 1 result that matched no file');
  expect(await app.db.sql.attachmentPart.count()).toBeGreaterThan(6);
});

it('refuses a report that is too large, damaged or unreadable, and keeps nothing of it', async () => {
  const stored = await app.db.sql.attachment.count();
  const send = (bytes: Buffer) =>
    start({ kind: 'coverage', name: 'lcov.info', base64: bytes.toString('base64') });
  const claiming = (size: number) => {
    const gzip = gzipSync(LCOV);
    gzip.writeUInt32LE(size, gzip.length - 4);
    return gzip;
  };

  await expect(send(claiming(200e6))).rejects.toThrow('has 200 MB, and a report may have 100.');
  await expect(send(claiming(10))).rejects.toThrow('lcov.info cannot be read: its gzip is damaged');
  await expect(send(Buffer.from(NOISE))).rejects.toMatchObject({
    data: { code: 'BAD_REQUEST' },
    message: expect.stringContaining('its format is not one that Fixpoint knows'),
  });
  expect(await app.db.sql.attachment.count()).toBe(stored);
});

it('stops reading when it is told to', async () => {
  const stop = new AbortController();
  const report = { kind: 'coverage', name: 'a', text: LCOV } as const;
  const reading = checkReport(report, { bytes: LCOV.length, signal: stop.signal });
  setImmediate(() => stop.abort());
  await expect(reading).rejects.toMatchObject({ name: 'AbortError' });
});

it('reads what an earlier release stored, and prunes what never got its run', async () => {
  const { id: runId } = await start();
  const old = { kind: 'sarif', name: 'old', text: '{}' } as const;
  const loose = { kind: 'sarif', name: 'loose' } as const;
  await app.db.sql.attachment.createMany({
    data: [{ ...old, runId, createdAt: new Date(0) }, { ...loose, createdAt: new Date(0) }, loose],
  });
  await pruneOldData(app);

  expect(await attachmentsOfRun(app.db, runId)).toEqual([old]);
  expect(await app.db.sql.attachment.count({ where: loose })).toBe(1);
});
