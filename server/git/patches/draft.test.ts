import { expect, it } from 'vitest';
import { faultyRepository } from '@/testing/faulty-repository';
import { Draft } from './draft';

async function draftWith(bytes: Buffer) {
  const repo = faultyRepository();
  const draft = new Draft(repo.path, repo.git('rev-parse', 'HEAD'));
  await draft.write('a.txt', bytes);
  return draft;
}

it('edits a Windows-1252 file by the text that reading it shows', async () => {
  const draft = await draftWith(Buffer.from('\x93caf\xe9\x94 \x81\n', 'latin1'));
  expect(await draft.snapshot.read('a.txt')).toBe('“café” \x81\n');
  await draft.edit('a.txt', (text) => text.replace('“café”', '“thé”'));
  expect((await draft.patch()).toString('latin1')).toContain('+\x93th\xe9\x94 \x81\n');
  await expect(draft.edit('a.txt', () => '茶')).rejects.toThrow('a.txt is not UTF-8.');
});

it("keeps a UTF-8 file's mark", async () => {
  const draft = await draftWith(Buffer.from('\ufeffcafé\n'));
  await draft.edit('a.txt', (text) => text.replace('café', 'thé'));
  expect((await draft.patch()).toString()).toContain('+\ufeffthé\n');
});
