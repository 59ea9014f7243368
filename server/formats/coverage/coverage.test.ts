import fc from 'fast-check';
import { expect, it } from 'vitest';
import { recordLine, totalsOf, type Coverage } from './coverage';

it('keeps lines as a plain map would', () => {
  const line = fc.oneof(fc.integer({ min: 1, max: 50 }), fc.integer({ min: 1, max: 2 ** 40 }));
  fc.assert(
    fc.property(
      fc.array(fc.tuple(line, fc.boolean()), { minLength: 1, size: 'medium' }),
      (entries) => {
        const coverage: Coverage = new Map();
        const expected = new Map<number, boolean>();
        for (const [number, ran] of entries) {
          recordLine(coverage, 'a', number, ran);
          expected.set(number, ran || expected.get(number) === true);
        }
        const lines = coverage.get('a')!;
        expect(new Map(lines)).toEqual(expected);
        for (const [number] of entries)
          expect(lines.get(number + 1)).toBe(expected.get(number + 1));
        const covered = [...expected.values()].filter(Boolean).length;
        expect(totalsOf(coverage)).toEqual({ lines: expected.size, covered });
      },
    ),
  );
});
