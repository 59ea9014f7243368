import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { mutantsOf } from './mutants';
import { withSwitches } from './switch-mutants';

const { expression } = fc.letrec<{ expression: string }>((inner) => ({
  expression: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom('a', '2', 'true', 'false'),
    fc
      .tuple(inner('expression'), fc.constantFrom('+', '*', '<', '&&', '==='), inner('expression'))
      .map((parts) => `(${parts.join(' ')})`),
  ),
}));

const outcomeOf = (text: string, on?: number) =>
  runInNewContext(text, on === undefined ? {} : { fixpointMutant: (id: number) => id === on });

it('does what the file does with no switch on, and what each mutant does with its own', async () => {
  const openings = fc.constantFrom('', '\n// café 😀\n', '#!/usr/bin/env node\r\n', '\uFEFF');
  await fc.assert(
    fc.asyncProperty(openings, expression, expression, async (opening, first, second) => {
      const text = `${opening}let a = 3, on = '😀'\na += ${first}\nif (on) a *= ${second}\n'is ' + a`;
      const found = await mutantsOf(
        { path: 'a.js', text, ranges: [[1, Infinity]] },
        { most: 100, onlyPlausible: true },
      );
      const switched = withSwitches(
        text,
        found.map((mutant, id) => ({ ...mutant, id })),
      );
      expect(found.length).toBeGreaterThan(2);
      expect(outcomeOf(switched)).toBe(outcomeOf(text));
      expect(found.map((_, id) => outcomeOf(switched, id))).toEqual(
        found.map((mutant) => outcomeOf(mutant.text)),
      );
    }),
    { seed: 16, numRuns: 30 },
  );
});
