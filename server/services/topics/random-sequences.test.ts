import fc from 'fast-check';
import { expect, it } from 'vitest';
import { useApp } from '@/testing/app';
import { modelForTest } from '@/testing/review-branch';
import { seesLogicFaults } from '@/testing/topic-model/planted-code';
import { PLACES, Sequence } from '@/testing/topic-model/sequence';

const SEQUENCES = Number(process.env.FIXPOINT_SEQUENCES ?? 8);
const SEED = Number(process.env.FIXPOINT_SEED ?? 1);

const WEIGHTS: Record<keyof Sequence['steps'], number> = {
  add: 3,
  remove: 2,
  move: 2,
  touch: 2,
  revert: 2,
  review: 3,
  narrowReview: 3,
  failingReview: 1,
  dismiss: 2,
  reopen: 2,
  makeTask: 1,
  setPriority: 2,
  undo: 3,
  advance: 7,
  cancel: 1,
  exportAndImport: 1,
};

const choice = fc.noBias(fc.nat(2 ** 16));
const step = fc.oneof(
  ...Object.entries(WEIGHTS).map(([name, weight]) => ({
    arbitrary: fc.constant(name as keyof typeof WEIGHTS),
    weight,
  })),
);
const sequences = fc.sample(
  fc.noBias(
    fc.record({
      place: fc.constantFrom(...PLACES),
      start: fc.tuple(choice, choice, choice),
      steps: fc.array(fc.tuple(step, choice), { minLength: 16, maxLength: 16 }),
    }),
  ),
  { seed: SEED, numRuns: SEQUENCES },
);

const app = useApp();

it.for(sequences.map((sequence, number) => ({ ...sequence, number: number + 1 })))(
  'keeps every found fault and every decision on $place, in sequence $number',
  async ({ place, start, steps }, { onTestFailed, task }) => {
    const seeing = await modelForTest(seesLogicFaults);
    const failing = await modelForTest(() => ({ status: 401 }));
    const sequence = new Sequence(app, { seeing, failing }, place);
    onTestFailed(() => console.error(sequence.log.join('\n')));
    Object.assign(task.meta, { steps: sequence.log });

    await sequence.take('add', start[0]);
    await sequence.take('add', start[1]);
    await sequence.take('review', start[2]);
    for (const [name, chosen] of steps) await sequence.take(name, chosen);
    expect(sequence.log.length).toBeGreaterThanOrEqual(3);
  },
);
