import { expect, it } from 'vitest';
import { readTestReport } from './read-test-report.aside';

it.each([
  ['in this process', 0],
  ['in a process of its own', 1e6],
])('reads a report, or finds it unreadable, %s', async (_where, bytes) => {
  const read = (xml) => readTestReport({ format: 'surefire', bytes: Buffer.from(xml) }, { bytes });
  const cases = '<testcase name="größe"/>'.repeat(150);

  expect((await read(`\uFEFF<testsuite>${cases}</testsuite>`)).tests).toMatchObject(
    Array(150).fill({ runner: 'maven', name: 'größe', status: 'passed' }),
  );
  expect(await read('Segmentation fault')).toEqual({ tests: null });
});
