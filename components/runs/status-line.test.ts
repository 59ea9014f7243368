import { expect, it } from 'vitest';
import { completeTone, statusLine } from './status-line';

const NONE = { P0: 0, P1: 0, P2: 0, P3: 0 };
const ONE_P0 = { ...NONE, P0: 1 };
const run = {
  waived: NONE,
  blocking: { P0: 1, P1: 2, P2: 0, P3: 0 },
  attempts: 1,
  lastAttempt: 3,
  problem: null,
};

it.each([
  [{ state: 'awaiting_approval' }, 'Blocked by 1 P0, 2 P1'],
  [{ state: 'fixing' }, 'Blocked by 1 P0, 2 P1 · attempt 2 of 3'],
  [{ state: 'verifying' }, 'Blocked by 1 P0, 2 P1 · attempt 1 of 3'],
  [{ state: 'escalated' }, 'Blocked by 1 P0, 2 P1 · stopped after 1 attempt'],
  [{ state: 'ready_to_apply', problem: 'It conflicts.' }, 'Apply changed nothing'],
  [
    { state: 'ready_to_apply', attempts: 3, acceptedAttempt: 1, waived: ONE_P0 },
    'Fix accepted on attempt 1 · 1 P0 waived',
  ],
  [{ state: 'failed', problem: 'a.js is gone. Restore it.' }, 'a.js is gone.'],
])('names what holds up %j', (standing, expected) => {
  expect(statusLine({ ...run, ...standing })).toBe(expected);
});

it.each([
  [{}, 'Nothing blocks', 'success'],
  [{ waived: ONE_P0 }, 'Nothing blocks · 1 P0 waived', 'warning'],
  [{ aReviewerFailed: true }, 'Nothing blocks · a failed review waived', 'warning'],
  [{ supersededById: 'next' }, 'A newer run speaks for the branch', 'neutral'],
  [{ blocking: ONE_P0 }, 'Blocked by 1 P0', 'neutral'],
])('a complete run with %j reads "%s"', (standing, line, tone) => {
  const complete = { ...run, state: 'complete', blocking: NONE, ...standing };
  expect([statusLine(complete), completeTone(complete)]).toEqual([line, tone]);
});
