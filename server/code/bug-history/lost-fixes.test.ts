import { expect, it } from 'vitest';
import { TestRepository } from '@/testing/repository';
import { findLostFixes } from './lost-fixes';

const part = (name: string, note = '') => `/**\n * ${name}${note}\n */\nrun(${name});\n\n`;
const BEFORE = part('a') + part('c') + part('d');
const FIXED = part('a') + part('b') + part('c') + part('d');

it.each([
  ['takes it back', BEFORE, true],
  ['takes it back beside other work', BEFORE + part('e'), true],
  ['rewords its comment', part('a') + part('b', ' too') + part('c') + part('d'), false],
  ['moves it', BEFORE + part('b'), false],
  ['leaves it', FIXED + part('e'), false],
])('a change that %s', async (_what, is, isLost) => {
  const repo = new TestRepository({ 'a.js': BEFORE });
  repo.commit({ 'a.js': FIXED }, 'Fix the order');
  const lost = await findLostFixes(repo.path, 'HEAD', [{ path: 'a.js', was: FIXED, is }]);
  expect(lost.get('a.js')?.subject).toBe(isLost ? 'Fix the order' : undefined);
});
