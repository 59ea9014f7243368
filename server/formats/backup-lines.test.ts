import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { BackupEntry } from '@/server/domain/operate/backup';
import { decodeBackup, encodeBackup } from './backup-lines';

const ORIGIN = { fixpoint: '1.0.0', createdAt: '2026-01-01T00:00:00.000Z', home: '/data' };
const MIGRATIONS: BackupEntry = { kind: 'migrations', names: ['0001_initial'] };

const encode = (...entries: BackupEntry[]) => text(encodeBackup(ORIGIN, [MIGRATIONS, ...entries]));

async function decode(content: string, chunkSize = 64) {
  const bytes = Buffer.from(content);
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunkSize) }, (_, index) =>
    bytes.subarray(index * chunkSize, (index + 1) * chunkSize),
  );
  const entries = [];
  for await (const entry of (await decodeBackup('b', Readable.from(chunks))).entries) {
    entries.push(entry);
  }
  return entries;
}

it('reads back any values, wherever the chunks are cut', async () => {
  const rows = fc.array(fc.array(fc.option(fc.string({ unit: 'binary' })), { maxLength: 3 }));
  const property = fc.asyncProperty(rows, fc.integer({ min: 1, max: 50 }), async (rows, size) => {
    const entry: BackupEntry = { kind: 'rows', table: 'T', columns: ['a'], rows };
    expect(await decode(await encode(entry), size)).toEqual([MIGRATIONS, entry]);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

it('refuses a backup that is cut short anywhere, lacks a line or goes on after its end', async () => {
  const whole = await encode({ kind: 'sequence', name: 's', value: '7' });
  for (let length = 0; length < whole.length - 1; length += 1) {
    await expect(decode(whole.slice(0, length))).rejects.toThrow(/is damaged|is not a Fixpoint/);
  }
  await expect(decode(whole.replace(/.*sequence.*\n/, ''))).rejects.toThrow('line 3 cannot be');
  await expect(decode(whole + whole)).rejects.toThrow('something follows its end');
});

it('refuses a newer format', async () => {
  const newer = (await encode()).replace('"version":1', '"version":2');
  await expect(decode(newer)).rejects.toThrow('b was written by a newer Fixpoint');
});

it.each(['/etc/x', 'clones/../auth-secret', 'example-a/../../x', 'database/x', 'clones'])(
  'refuses to restore a file to %s',
  async (path) => {
    const backup = await encode({ kind: 'file', path, executable: false, data: '' });
    await expect(decode(backup)).rejects.toThrow('line 3 cannot be read');
  },
);
