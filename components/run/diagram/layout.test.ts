import fc from 'fast-check';
import { expect, it } from 'vitest';
import { TRANSITIONS } from '@/server/domain/runs/state-machine';
import { layOutDiagram } from './layout';
import { NODE } from './routes';

function walk(start, choices) {
  const moves = [{ from: null, to: start }];
  for (const choice of choices) {
    const from = moves.at(-1).to;
    const ways = Object.values(TRANSITIONS).filter((way) => way.from.includes(from));
    if (ways.length > 0) moves.push({ from, to: ways[choice % ways.length].to });
  }
  return moves;
}

it('draws every move of any walk through the table, on nodes that do not overlap', () => {
  const starts = fc.constantFrom('working', 'queued');
  fc.assert(
    fc.property(starts, fc.array(fc.nat(), { maxLength: 30, size: 'max' }), (start, choices) => {
      const moves = walk(start, choices);
      const { nodes, edges } = layOutDiagram(moves);

      const drawn = edges.flatMap(({ from, to, taken }) => Array(taken).fill(`${from} ${to}`));
      const made = moves.slice(1).map(({ from, to }) => `${from} ${to}`);
      const byName = (a, b) => a.localeCompare(b);
      expect(drawn.toSorted(byName)).toEqual(made.toSorted(byName));
      const overlap = (a, b) => a !== b && a.y === b.y && Math.abs(a.x - b.x) < NODE.width;
      expect(nodes.filter((a) => nodes.some((b) => overlap(a, b)))).toEqual([]);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
