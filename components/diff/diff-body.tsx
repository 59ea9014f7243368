'use client';

import { useMemo, type ReactElement } from 'react';
import type { Hunk } from '@/server/domain/reviews/change';
import { segmentsOf } from './diff-lines';
import { GapLines } from './gap-lines';
import { LineRun, type RunLook } from './line-run';
import { useCameNear } from './use-came-near';
import { useHighlights } from './use-highlights';

interface DiffBodyProps extends Omit<RunLook, 'highlights'> {
  path: string;
  hunks: Hunk[];
  /** The whole new file, which lets a person open the lines between hunks. */
  fileLines?: string[];
}

export function DiffBody({ path, hunks, fileLines, ...rest }: DiffBodyProps): ReactElement {
  const [near, watch] = useCameNear();
  const segments = useMemo(() => segmentsOf(hunks, fileLines?.length), [hunks, fileLines]);
  const look = { ...rest, highlights: useHighlights({ path, segments, fileLines }, near) };
  return (
    <div ref={watch} className="font-mono text-xs/5 [tab-size:4]">
      {segments.map((segment, index) =>
        segment.kind === 'hunk' ? (
          <LineRun key={index} lines={segment.lines} look={look} />
        ) : (
          <GapLines key={index} gap={segment} fileLines={fileLines} look={look} />
        ),
      )}
    </div>
  );
}
