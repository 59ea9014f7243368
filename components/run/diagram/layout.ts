import {
  RUN_STATES,
  TRANSITIONS,
  type RunState,
  type Transition,
} from '@/server/domain/runs/state-machine';
import { NODE, routeAbove, routeAcross, routeBelow, type Point, type Route } from './routes';

export interface Move {
  from: RunState | null;
  to: RunState;
}

export interface DiagramNode extends Point {
  state: RunState;
  visited: boolean;
}

export interface DiagramEdge extends Route {
  from: RunState;
  to: RunState;
  label: string;
  /** How often the run went this way. */
  taken: number;
}

export interface Diagram {
  nodes: DiagramNode[];
  edges: DiagramEdge[];
  width: number;
  height: number;
}

const EXITS: RunState[] = ['failed', 'cancelled', 'superseded'];
const MAIN_LINE: RunState[] = RUN_STATES.filter(
  (state) => state !== 'escalated' && !EXITS.includes(state),
);

/** Drawn whether taken or not. The whole table at once would be a thicket. */
const USUAL: Transition[] = [
  TRANSITIONS.start_review,
  TRANSITIONS.pass_review,
  TRANSITIONS.block,
  TRANSITIONS.approve,
  TRANSITIONS.dismiss_all,
  TRANSITIONS.propose_fix,
  TRANSITIONS.accept_fix,
  TRANSITIONS.reject_fix,
  TRANSITIONS.escalate,
  TRANSITIONS.grant_attempts,
  TRANSITIONS.apply,
];

const COLUMN = 156;
const ROW = 48;
const LANE = 17;
const MARGIN = 6;

type Link = Omit<DiagramEdge, keyof Route>;

/** One link for each pair of states: a move does not say which of two transitions made it. */
function linksOf(moves: Move[]): Link[] {
  const links = Object.values<Transition>(TRANSITIONS).flatMap((transition) =>
    transition.from.flatMap((from, index) => {
      const { to, label } = transition;
      const taken = moves.filter((move) => move.from === from && move.to === to).length;
      const isUsual = index === 0 && USUAL.includes(transition);
      return taken > 0 || isUsual ? [{ from, to, label, taken }] : [];
    }),
  );
  const pairs = new Map<string, Link>();
  for (const link of links) {
    const pair = `${link.from} ${link.to}`;
    const twin = pairs.get(pair);
    pairs.set(pair, twin ? { ...link, label: `${twin.label} or ${link.label}` } : link);
  }
  return [...pairs.values()];
}

function placeStates(line: RunState[], moves: Move[], top: number): Map<RunState, Point> {
  const xOf = (column: number): number => MARGIN + NODE.width / 2 + column * COLUMN;
  const places = new Map(line.map((state, column) => [state, { x: xOf(column), y: top }]));
  places.set('escalated', { x: xOf(line.indexOf('fixing') + 0.5), y: top + ROW });
  let y = top + ROW;
  for (const { from, to } of moves) {
    if (!EXITS.includes(to) || places.has(to)) continue;
    y += ROW;
    places.set(to, { x: ((from && places.get(from)?.x) ?? xOf(0)) + 0.75 * COLUMN, y });
  }
  return places;
}

/** The transition table as a picture, with the moves that one run made. */
export function layOutDiagram(moves: Move[]): Diagram {
  const visited = new Set(moves.map(({ to }) => to));
  const line = MAIN_LINE.filter((state) => state !== 'working' || visited.has(state));
  const links = linksOf(moves);
  const reach = ({ from, to }: Link): number => line.indexOf(to) - line.indexOf(from);
  const onLine = links.filter(({ from, to }) => line.includes(from) && line.includes(to));
  const lanes = onLine
    .filter((link) => reach(link) !== 1)
    .toSorted((a, b) => Math.abs(reach(a)) - Math.abs(reach(b)));
  const places = placeStates(line, moves, 2 * MARGIN + lanes.length * LANE + NODE.height / 2 + 4);

  function route(link: Link, from: Point, to: Point): Route {
    const lane = lanes.indexOf(link);
    if (lane >= 0)
      return routeAbove(from, to, { rise: (lane + 1) * LANE + 2, inset: 20 - lane * 11 });
    return from.y === to.y ? routeAcross(from, to) : routeBelow(from, to);
  }

  const nodes = [...places].map(([state, at]) => ({ ...at, state, visited: visited.has(state) }));
  return {
    nodes,
    edges: links.flatMap((link) => {
      const [from, to] = [places.get(link.from), places.get(link.to)];
      return from && to ? [{ ...link, ...route(link, from, to) }] : [];
    }),
    width: Math.max(...nodes.map(({ x }) => x)) + NODE.width / 2 + MARGIN,
    height: Math.max(...nodes.map(({ y }) => y)) + NODE.height / 2 + MARGIN,
  };
}
