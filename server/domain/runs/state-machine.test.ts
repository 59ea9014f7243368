import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  nextState,
  RUN_STATES,
  STEP_ON_ENTRY,
  TRANSITIONS,
  UNFINISHED_STATES,
  WAITING_STATES,
  type RunState,
  type TransitionName,
} from './state-machine';

const NAMES = Object.keys(TRANSITIONS) as TransitionName[];

/** Random walks from `working`: each number picks one of the transitions allowed at that point. */
const walks = fc.array(fc.nat(), { maxLength: 40, size: 'max' }).map((picks) => {
  const taken: TransitionName[] = [];
  let state: RunState = 'working';
  for (const pick of picks) {
    const allowed = NAMES.filter(
      (name) => name !== 'cancel' && name !== 'supersede' && nextState(state, name),
    );
    const name = allowed[pick % allowed.length]!;
    taken.push(name);
    state = nextState(state, name)!;
  }
  return taken;
});

function reachableFrom(start: RunState) {
  const seen = new Set([start]);
  for (const state of seen) for (const name of NAMES) seen.add(nextState(state, name) ?? state);
  return seen;
}

describe('the state machine', () => {
  it('reaches every state, and can complete from every unfinished one', () => {
    expect(reachableFrom('working')).toEqual(new Set(RUN_STATES));
    expect(UNFINISHED_STATES.filter((state) => !reachableFrom(state).has('complete'))).toEqual([]);
  });

  it('never leaves cancelled or superseded', () => {
    expect([...reachableFrom('cancelled'), ...reachableFrom('superseded')]).toEqual([
      'cancelled',
      'superseded',
    ]);
  });

  it('gives every unfinished state a step or a person to wait for', () => {
    const rest = UNFINISHED_STATES.filter((s) => !STEP_ON_ENTRY[s] && !WAITING_STATES.includes(s));
    // An agent ends the first, and the step queued for `queued` carries on through the second.
    expect(rest).toEqual(['working', 'reviewing']);
  });

  it('completes only by no change, a clean review, a dismissal, an applied fix or a waiver', () => {
    expect(NAMES.filter((name) => TRANSITIONS[name].to === 'complete')).toEqual([
      'no_change',
      'pass_review',
      'dismiss_all',
      'apply',
      'waive',
    ]);
  });

  it('applies nothing that did not go through verification since the last approval', () => {
    fc.assert(
      fc.property(walks, (taken) => {
        taken.forEach((name, index) => {
          if (name !== 'apply' && name !== 'apply_some') return;
          expect(['accept_fix', 'keep_fixes']).toContain(taken[index - 1]);
        });
      }),
      { numRuns: 500 },
    );
  });

  it('never completes straight after a failure, except by a waiver', () => {
    fc.assert(
      fc.property(walks, (taken) => {
        taken.slice(1).forEach((name, index) => {
          if (taken[index] === 'fail')
            expect(name).toMatch(/^retry_|^(waive|waive_some|keep_fixes)$/);
        });
      }),
      { numRuns: 500 },
    );
  });
});
