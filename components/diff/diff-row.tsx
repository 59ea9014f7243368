import clsx from 'clsx';
import type { ReactElement } from 'react';
import { keyOf } from './diff-lines';
import type { Highlights } from './highlight.worker';
import { LineCode } from './line-code';
import type { Cell, Row } from './pair-lines';
import { TEST_MARKS, TestMark, type Tested } from './test-mark';

/** Lines of the new file that stand out. */
export interface LineMarks {
  flagged: ReadonlySet<number>;
  tested: ReadonlyMap<number, Tested>;
}

export interface RowLook {
  highlights: Highlights | null;
  marks?: LineMarks;
}

const TINTS = { '+': 'bg-diff-add', '-': 'bg-diff-remove', ' ': '' };
const SIGNS = { '+': '+', '-': '−', ' ': '' };

function LineNumber({
  value,
  className,
}: {
  value: number | null;
  className?: string;
}): ReactElement {
  return <span className={clsx('w-11 shrink-0 pr-1.5 text-right', className)}>{value}</span>;
}

type Side = 'old' | 'new' | 'both';

function Half({
  cell,
  side,
  look,
}: {
  cell: Cell | null;
  side: Side;
  look: RowLook;
}): ReactElement {
  if (!cell) return <div className="bg-subtle" />;
  const { sign, oldNumber, newNumber } = cell.line;
  const marks = side === 'old' ? undefined : look.marks;
  const tested = marks?.tested.get(newNumber ?? 0);
  return (
    <div className={clsx('flex min-h-5 min-w-0', TINTS[sign])}>
      <span
        className={clsx(
          'flex shrink-0 select-none',
          marks?.flagged.has(newNumber ?? 0)
            ? 'bg-accent-soft text-accent shadow-[inset_2px_0_var(--color-accent)]'
            : 'text-muted',
        )}
      >
        {side !== 'new' && (
          <LineNumber value={oldNumber} className={clsx(side === 'both' && 'max-sm:hidden')} />
        )}
        {side !== 'old' && <LineNumber value={newNumber} />}
        <span className="w-1.5">{tested && <TestMark mark={tested} />}</span>
      </span>
      <span className="relative w-5 shrink-0 text-center text-muted select-none">
        {SIGNS[sign]}
        {tested && <span className="sr-only">{TEST_MARKS[tested].spoken}</span>}
      </span>
      <LineCode cell={cell} tokens={look.highlights?.get(keyOf(cell.line))} />
    </div>
  );
}

export function DiffRow({ row, look }: { row: Row; look: RowLook }): ReactElement {
  if (row.length === 1) return <Half cell={row[0]} side="both" look={look} />;
  return (
    <div className="grid grid-cols-2 divide-x">
      <Half cell={row[0]} side="old" look={look} />
      <Half cell={row[1]} side="new" look={look} />
    </div>
  );
}
