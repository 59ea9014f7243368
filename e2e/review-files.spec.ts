import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { faultyRepository } from '@/testing/faulty-repository';
import { readTree } from '@/testing/read-tree';
import { HANDWRITTEN } from '@/testing/review-documents';
import { tempFolder } from '@/testing/temp-folder';
import { Fixpoint } from './support/fixpoint';
import { expect, test } from './support/test';

function saved(name: string, content: string | Buffer) {
  const path = join(tempFolder(), name);
  writeFileSync(path, content);
  return path;
}

test('a tree that is imported elsewhere exports to the same bytes', async ({ fixpoint }) => {
  const repo = faultyRepository();
  const [first, second] = [tempFolder(), tempFolder()];
  const sarif = join(tempFolder(), 'new/fixpoint.sarif');
  const reviewed = await fixpoint.run(['review', repo.path, '--out', first, '--sarif-out', sarif]);
  expect(reviewed.status).toBe(1);
  expect(readFileSync(sarif, 'utf8')).toContain('"uri": "src/agent.js"');

  const elsewhere = new Fixpoint(tempFolder());
  const { status, report } = await elsewhere.json(['import', first], { cwd: repo.path });
  expect({ status, errors: report.errors, warnings: report.warnings }).toEqual({
    status: 0,
    errors: [],
    warnings: [],
  });
  await elsewhere.run(['export', report.reviews[0].run_id, '--out', second]);
  expect(readTree(second)).toEqual(readTree(first));
});

test('a file from Windows imports beside a bad one, and downloads again', async ({ fixpoint }) => {
  const repo = faultyRepository();
  const windows = Buffer.from(`\ufeff${HANDWRITTEN.replaceAll('\n', '\r\n')}`, 'utf16le');
  const files = [
    saved('good.md', windows),
    saved('bad.md', HANDWRITTEN.replace('92%', 'high')),
    'none.md',
  ];
  const { url } = await fixpoint.serve();
  const { status, report } = await fixpoint.json(['import', ...files, '--repo', repo.path]);
  expect(status).toBe(2);
  expect(report.errors).toEqual([
    { file: 'none.md', message: 'Cannot read none.md: there is no such file. Check the path.' },
    {
      file: files[1],
      message: expect.stringContaining('bad.md:45: F-001 has the confidence "high"'),
    },
  ]);

  const run = report.reviews[0].run_id;
  const approval = await fixpoint.run(['approve', run]);
  expect(approval).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('9f3c2ab is not in'),
  });

  const download = (name: string) => fetch(`${url}/api/download/${run}/${name}`);
  const markdown = await download('value.md');
  expect(markdown.headers.get('content-disposition')).toContain('"REVIEW-value-9f3c2ab.md"');
  const text = await markdown.text();
  expect(text).toContain(HANDWRITTEN);
  const zip = unzipSync(new Uint8Array(await (await download('reviews.zip')).arrayBuffer()));
  expect(Buffer.from(zip['reviews/feat-refunds/REVIEW-value-9f3c2ab.md']!).toString()).toBe(text);
  expect((await (await download('findings.sarif')).json()).runs[0].results).toHaveLength(2);
  expect((await download('test.md')).status).toBe(404);
});

test('config check prints the effective settings, or the line to mend', async ({ fixpoint }) => {
  const good = saved('a.yaml', 'code_review_dispatch:\n  fix_threshold: P2\n  enabled: no\n');
  expect((await fixpoint.json(['config', 'check', good])).report).toMatchObject({
    code_review_dispatch: { fix_threshold: 'medium', enabled: false, max_fix_iterations: 3 },
  });
  const bad = saved('b.yaml', 'code_review_dispatch:\n  aproval: auto\n');
  expect(await fixpoint.run(['config', 'check', bad, '--json'])).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('b.yaml:2: Unknown key "aproval". Did you mean "approval"?'),
  });
});
