import { expect, test } from 'vitest';
import { storageProblem, type App } from './app';

const app = { home: '/data', db: { outage: () => null } } as App;

test.each([
  'ENOSPC: no space left on device, write',
  'EDQUOT: disk quota exceeded, write',
  'could not extend file "base/5/16400": File too large',
])('says to make room after %j', (message) => {
  expect(storageProblem(app, new Error(message))).toMatchObject({
    kind: 'unavailable',
    message: expect.stringContaining('Make room'),
  });
});

test('leaves any other error unexpected', () => {
  expect(storageProblem(app, new Error('EACCES: permission denied'))).toBeNull();
});
