import fs from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { daysAgo } from '@/server/platform/retention';
import { tempFolder } from '@/testing/temp-folder';
import { pruneDependencies, Slot } from './cache';

function stored(home: string, key: string, { gigabytes = 1, madeDaysAgo = 0, usedDaysAgo = 0 }) {
  const slot = new Slot(home, key);
  slot.use()();
  slot.complete({ kilobytes: gigabytes * 2 ** 20, madeAt: '/', mentions: [] });
  const age = (name: string, days: number) =>
    fs.utimesSync(join(slot.folder, name), daysAgo(days), daysAgo(days));
  age('facts.json', madeDaysAgo);
  age('users', usedDaysAgo);
  return slot;
}

const kept = (home: string) =>
  fs.readdirSync(join(home, 'dependencies')).filter((name) => name !== '.locks');

it('prunes what is old, unfinished, or least recently used beyond the limit', async () => {
  const home = tempFolder();
  stored(home, 'recent', {});
  stored(home, 'earlier', { usedDaysAgo: 1 });
  stored(home, 'least', { usedDaysAgo: 2 });
  stored(home, 'old', { madeDaysAgo: 8 });
  fs.mkdirSync(join(home, 'dependencies/crashed/worktree'), { recursive: true });
  await pruneDependencies(home, { FIXPOINT_CACHE_GB: '2.5' });
  expect(kept(home)).toEqual(['earlier', 'recent']);
});

it('spares an install while it is used or being made', async () => {
  const home = tempFolder();
  const release = stored(home, 'used', {}).use();
  const lock = stored(home, 'locked', {}).tryLock();
  await pruneDependencies(home, { FIXPOINT_CACHE_GB: '0' });
  expect(kept(home)).toEqual(['locked', 'used']);
  release();
  lock?.release();
  await pruneDependencies(home, { FIXPOINT_CACHE_GB: '0' });
  expect(kept(home)).toEqual([]);
});

it('names a limit that is no number', async () => {
  await expect(pruneDependencies(tempFolder(), { FIXPOINT_CACHE_GB: '5G' })).rejects.toThrow(
    'FIXPOINT_CACHE_GB is "5G"',
  );
});
