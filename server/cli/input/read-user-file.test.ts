import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { tempFolder } from '@/testing/temp-folder';
import { readReportFile } from './read-user-file';

it('gzips a large report, refuses a larger by its size, and names one that is missing', async () => {
  const path = join(tempFolder(), 'lcov.info');
  await expect(readReportFile('coverage', path)).rejects.toThrow('there is no such file');
  writeFileSync(path, 'SF:a\n');
  expect(await readReportFile('coverage', path)).toEqual({ text: 'SF:a\n' });
  truncateSync(path, 2e6);
  const { base64 } = (await readReportFile('coverage', path)) as { base64: string };
  expect(gunzipSync(Buffer.from(base64, 'base64')).length).toBe(2e6);
  truncateSync(path, 300e6);
  await expect(readReportFile('coverage', path)).rejects.toThrow(
    'has 300 MB, and a report may have 100.',
  );
  await expect(readReportFile('traces', path)).rejects.toThrow(
    'may have 200. Export fewer traces.',
  );
});
