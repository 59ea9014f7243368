import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';
import { RUN_STATE_LOOKS, RunStateBadge } from '@/components/status/badges';
import type { Tone } from '@/components/ui/badge';
import { STATE_LABELS, type RunState } from '@/server/domain/runs/state-machine';
import { layOutDiagram, type DiagramEdge, type DiagramNode, type Move } from './layout';
import { NODE } from './routes';

const CURRENT: Record<Tone, string> = {
  neutral: 'fill-hover text-ink',
  accent: 'fill-accent-soft text-accent',
  success: 'fill-success-soft text-success',
  warning: 'fill-warning-soft text-warning',
  danger: 'fill-danger-soft text-danger',
};

const LETTER_WIDTH = 5.6;

function Edge({ edge: { path, taken } }: { edge: DiagramEdge }): ReactElement {
  return (
    <path
      d={path}
      markerEnd={taken ? 'url(#arrow-taken)' : 'url(#arrow-open)'}
      strokeWidth={taken ? 1.5 : 1}
      strokeDasharray={taken ? undefined : '3 3'}
      className={clsx('fill-none', taken ? 'stroke-accent' : 'stroke-line-strong')}
    />
  );
}

function EdgeLabel({ edge }: { edge: DiagramEdge }): ReactElement | null {
  const { labelAt, label, taken } = edge;
  if (!labelAt) return null;
  const [name = label] = label.split(',');
  const text = taken > 1 ? `${name} ×${taken}` : name;
  const width = text.length * LETTER_WIDTH + 12;
  return (
    <g transform={`translate(${labelAt.x} ${labelAt.y})`}>
      <rect x={-width / 2} y={-6} width={width} height={12} className="fill-surface" />
      <text className={clsx('text-[11px]', taken ? 'fill-accent font-medium' : 'fill-muted')}>
        {text}
      </text>
    </g>
  );
}

function Node({ node, current }: { node: DiagramNode; current: boolean }): ReactElement {
  const { state, x, y, visited } = node;
  const { width, height } = NODE;
  const box = { x: -width / 2, y: -height / 2, width, height, rx: 8 };
  const resting = visited ? 'fill-accent-soft/50 text-ink' : 'fill-surface text-muted';
  const outline = visited ? 'stroke-accent/45' : 'stroke-line';
  return (
    <g
      transform={`translate(${x} ${y})`}
      className={current ? CURRENT[RUN_STATE_LOOKS[state].tone] : resting}
    >
      {current && <rect {...box} strokeWidth={8} className="stroke-current/15" />}
      <rect
        {...box}
        strokeWidth={current ? 1.5 : 1}
        className={current ? 'stroke-current' : outline}
      />
      <text
        className={clsx(
          'fill-current text-xs',
          current ? 'font-semibold' : visited && 'font-medium',
        )}
      >
        {STATE_LABELS[state]}
      </text>
    </g>
  );
}

function Arrowhead({ id, className }: { id: string; className: string }): ReactElement {
  return (
    <marker
      id={id}
      markerUnits="userSpaceOnUse"
      markerWidth={7}
      markerHeight={7}
      refX={5.5}
      refY={3.5}
      orient="auto"
    >
      <path d="M0 0 7 3.5 0 7z" className={className} />
    </marker>
  );
}

/** A phone and a screen reader get the same path as a list. */
export function StateDiagram({ state, moves }: { state: RunState; moves: Move[] }): ReactElement {
  const { nodes, edges, width, height } = layOutDiagram(moves);
  return (
    <>
      <svg
        aria-hidden
        viewBox={`0 0 ${width} ${height}`}
        textAnchor="middle"
        dominantBaseline="central"
        className="hidden w-full md:block"
      >
        <Arrowhead id="arrow-taken" className="fill-accent" />
        <Arrowhead id="arrow-open" className="fill-line-strong" />
        {edges
          .toSorted((a, b) => a.taken - b.taken)
          .map((edge) => (
            <Edge key={edge.from + edge.to} edge={edge} />
          ))}
        {edges.map((edge) => (
          <EdgeLabel key={edge.from + edge.to} edge={edge} />
        ))}
        {nodes.map((node) => (
          <Node key={node.state} node={node} current={node.state === state} />
        ))}
      </svg>
      <ol aria-label="Path taken" className="flex flex-wrap items-center gap-1 text-xs md:sr-only">
        {moves.map(({ to }, index) => (
          <li key={index} className="flex items-center gap-1 text-muted">
            {index > 0 && <ChevronRight className="size-3" />}
            {index === moves.length - 1 ? <RunStateBadge state={to} /> : STATE_LABELS[to]}
          </li>
        ))}
      </ol>
    </>
  );
}
