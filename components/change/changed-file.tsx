'use client';

import { useQuery } from '@tanstack/react-query';
import { memo, useMemo, type ReactElement } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { DiffBody } from '@/components/diff/diff-body';
import type { LineMarks } from '@/components/diff/diff-row';
import { FileFrame } from '@/components/diff/file-frame';
import type { DiffLayout } from '@/components/diff/pair-lines';
import { testedLinesOf } from '@/components/diff/test-mark';
import { useCameNear } from '@/components/diff/use-came-near';
import { Badge } from '@/components/ui/badge';
import { QueryState } from '@/components/ui/query-state';
import type { Hunk } from '@/server/domain/reviews/change';
import { count } from '@/server/domain/words';
import { fileAnchor, UNCHANGING, type Change, type ShownFile } from './change';
import { FindingCards } from './finding-cards';
import { findingsOfFile, type FileFindings } from './sort-findings';

interface ChangedFileProps {
  change: Change;
  file: ShownFile;
  findings: FileFindings | undefined;
  skipReason: string | undefined;
  layout: DiffLayout;
}

function marksOf(findings: FileFindings | undefined, tested: LineMarks['tested']): LineMarks {
  const flagged = new Set<number>();
  for (const [shown, ofLine] of findings ?? []) {
    const first = Math.min(...ofLine.map(({ lines }) => lines?.[0] ?? shown));
    for (let line = first; line <= shown; line += 1) flagged.add(line);
  }
  return { flagged, tested };
}

function splitLines(text: string | null): string[] | undefined {
  return text?.replace(/\r?\n$/, '').split(/\r?\n/);
}

function FileLines(props: ChangedFileProps & { hunks: Hunk[] }): ReactElement {
  const { change, file, findings, hunks, layout } = props;
  const trpc = useTRPC();
  const [near, watch] = useCameNear();
  const isWhole = file.kind === 'added' || file.kind === 'deleted';
  const { data: fileLines } = useQuery(
    trpc.browse.file.queryOptions(
      { runId: change.runId, path: file.path },
      { ...UNCHANGING, enabled: near && !isWhole, select: splitLines },
    ),
  );
  const marks = useMemo(
    () => marksOf(findings, testedLinesOf(change.tested, file.path)),
    [findings, change.tested, file.path],
  );
  const notes = useMemo(() => {
    const entries = [...(findings ?? [])].map(
      ([line, ofLine]) =>
        [line, <FindingCards key={line} change={change} findings={ofLine} inDiff />] as const,
    );
    return findings && new Map(entries);
  }, [findings, change]);
  return (
    <div ref={watch}>
      <DiffBody
        {...{ path: file.path, hunks, fileLines, marks, notes }}
        layout={isWhole ? 'unified' : layout}
      />
    </div>
  );
}

/** A file that was too large to come with the rest of the diff. */
function LateFileLines(props: ChangedFileProps): ReactElement {
  const input = { runId: props.change.runId, path: props.file.path };
  const query = useQuery(useTRPC().browse.diff.queryOptions(input, UNCHANGING));
  return (
    <QueryState query={query}>
      {(diff) =>
        diff.kind === 'available' ? (
          <FileLines {...props} hunks={diff.files[0]?.hunks ?? []} />
        ) : (
          <p className="p-3 text-muted">{diff.reason}</p>
        )
      }
    </QueryState>
  );
}

export const ChangedFile = memo(function ChangedFile(props: ChangedFileProps): ReactElement {
  const { file, findings, skipReason } = props;
  const { hunks } = file;
  const found = findingsOfFile(findings).length;
  const remarks = [
    file.content === 'text' && skipReason?.replace(/\.?$/, '.'),
    hunks === null && 'This diff is large, so this file loads when you open it.',
  ];
  return (
    <FileFrame
      id={fileAnchor(file.path)}
      file={file}
      defaultOpen={found > 0 || (hunks !== null && skipReason === undefined)}
      remark={remarks.filter(Boolean).join(' ')}
      badges={
        <>
          {skipReason !== undefined && <Badge tone="warning">Not reviewed</Badge>}
          {found > 0 && <Badge tone="accent">{count(found, 'finding')}</Badge>}
        </>
      }
    >
      {hunks ? <FileLines {...props} hunks={hunks} /> : <LateFileLines {...props} />}
    </FileFrame>
  );
});
