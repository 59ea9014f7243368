import type { Mutant } from './mutants';

export type Switched = Pick<Mutant, 'span' | 'text'> & { id: number };

// A child process that a test starts has no switch.
const SWITCH = 'globalThis.fixpointMutant';

/**
 * A JavaScript or TypeScript file that holds all the mutants, each behind a switch. With every
 * switch off it does what `text` does.
 */
export function withSwitches(text: string, mutants: Switched[]): string {
  const waiting = mutants.toSorted((a, b) => a.span[0] - b.span[0] || b.span[1] - a.span[1]);
  const write = (from: number, to: number): string => {
    const mutant = waiting[0];
    if (!mutant || mutant.span[0] >= to) return text.slice(from, to);
    waiting.shift();
    const [start, end] = mutant.span;
    const faulty = mutant.text.slice(start, end + mutant.text.length - text.length);
    const choice = `${SWITCH} && ${SWITCH}(${mutant.id}) ? (${faulty}) : (${write(start, end)})`;
    // A bare parenthesis would continue a line above that has no semicolon.
    return `${text.slice(from, start)} globalThis.Array.of(${choice})[0]${write(end, to)}`;
  };
  return write(0, text.length).replace(/^\uFEFF?(#!.*\r?\n)?/, '$&// @ts-nocheck\n');
}
