'use client';

import { ArrowDown, Columns2, Rows2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { LineCounts } from '@/components/diff/file-frame';
import type { DiffLayout } from '@/components/diff/pair-lines';
import { TEST_MARKS, testedLinesOf, TestMark, type Tested } from '@/components/diff/test-mark';
import { Button } from '@/components/ui/button';
import { useHotkey } from '@/components/ui/hotkeys';
import { KeyHint } from '@/components/ui/kbd';
import { moveFocus } from '@/components/ui/list-navigation';
import { setUrlParams } from '@/components/ui/url-state';
import { count } from '@/server/domain/words';
import type { Change, ShownFile } from './change';
import type { SortedFindings } from './sort-findings';

const LAYOUTS = [
  { value: 'unified', label: 'Unified', icon: Rows2 },
  { value: 'split', label: 'Split', icon: Columns2 },
] as const;

interface DiffToolbarProps {
  change: Change;
  files: ShownFile[];
  sorted: SortedFindings;
  showsOutside?: boolean;
  layout: DiffLayout;
  onLayout: (layout: DiffLayout) => void;
}

/** What the diff does not show, each a click away. */
function Elsewhere({ change, sorted, showsOutside }: DiffToolbarProps): ReactElement[] {
  const { outside, belowThreshold, filtered } = sorted;
  const skipped = change.files.filter(({ status }) => status === 'skipped');
  const showFirst = ([first]: { id: string }[]): Record<string, string | null> => ({
    tab: 'findings',
    finding: first?.id ?? null,
  });
  return [
    {
      items: showsOutside ? [] : outside,
      label: `${count(outside.length, 'finding')} outside the diff`,
      to: showFirst(outside),
    },
    {
      items: belowThreshold,
      label: `${belowThreshold.length} below the threshold`,
      to: showFirst(belowThreshold),
    },
    { items: filtered, label: `${filtered.length} filtered`, to: showFirst(filtered) },
    {
      items: skipped,
      label: `${count(skipped.length, 'file')} skipped`,
      to: { tab: 'files', finding: null },
    },
  ]
    .filter(({ items }) => items.length > 0)
    .map(({ label, to }) => (
      <button
        key={label}
        type="button"
        className="link py-0.5"
        onClick={() => setUrlParams(to, 'push')}
      >
        {label}
      </button>
    ));
}

function TestLegend({ change, files }: DiffToolbarProps): ReactElement[] {
  const marks = files.flatMap(({ path }) => [...testedLinesOf(change.tested, path).values()]);
  return (Object.keys(TEST_MARKS) as Tested[])
    .filter((mark) => marks.includes(mark))
    .map((mark) => (
      <span key={mark} className="flex items-center gap-1.5 text-muted">
        <TestMark mark={mark} /> {count(marks.filter((one) => one === mark).length, 'line')}{' '}
        {TEST_MARKS[mark].legend}
      </span>
    ));
}

export function DiffToolbar(props: DiffToolbarProps): ReactElement {
  const { files, layout, onLayout } = props;
  const total = (side: 'additions' | 'deletions'): number =>
    files.reduce((sum, file) => sum + file[side], 0);
  useHotkey('s', 'Switch between unified and split', () =>
    onLayout(layout === 'split' ? 'unified' : 'split'),
  );
  return (
    <div className="mb-3 flex flex-wrap items-center gap-x-4 gap-y-1">
      <span className="flex items-baseline gap-2 font-medium">
        {count(files.length, 'file')} changed
        <LineCounts additions={total('additions')} deletions={total('deletions')} />
      </span>
      <TestLegend {...props} />
      <Elsewhere {...props} />
      <span className="flex-1" />
      {props.sorted.inDiff.size > 0 && (
        <Button size="sm" icon={ArrowDown} onClick={() => moveFocus(1)}>
          First finding <KeyHint>j</KeyHint>
        </Button>
      )}
      <div className="flex gap-1 max-sm:hidden">
        {LAYOUTS.map(({ value, label, icon }) => (
          <Button
            key={value}
            size="sm"
            icon={icon}
            variant={value === layout ? 'secondary' : 'ghost'}
            aria-pressed={value === layout}
            onClick={() => onLayout(value)}
          >
            {label}
          </Button>
        ))}
      </div>
    </div>
  );
}
