'use client';

import clsx from 'clsx';
import { FileDiff, FileX } from 'lucide-react';
import { useEffect, useMemo, type ReactElement } from 'react';
import { Disclosure } from '@/components/ui/disclosure';
import { Section } from '@/components/ui/section';
import { EmptyState } from '@/components/ui/states';
import type { Change, ShownDiff, ShownFile } from './change';
import { ChangedFile } from './changed-file';
import { DiffToolbar } from './diff-toolbar';
import { FileTree } from './file-tree';
import { FindingCards } from './finding-cards';
import { filesInOrder, folderTree } from './folder-tree';
import type { SortedFindings } from './sort-findings';
import { useLayout } from './use-layout';

// Two columns of code need a wider screen before the tree fits beside them.
const TREE_WIDTHS = {
  unified: { folded: 'xl:hidden', beside: 'max-xl:hidden' },
  split: { folded: '2xl:hidden', beside: 'max-2xl:hidden' },
};

interface DiffTabProps {
  change: Change;
  diff: ShownDiff;
  sorted: SortedFindings;
  /** Findings outside the diff come first, with their code, where otherwise a link leads to them. */
  showsOutside?: boolean;
}

function Outside({ change, sorted, showsOutside }: DiffTabProps): ReactElement | null {
  if (!showsOutside || sorted.outside.length === 0) return null;
  return (
    <Section title="Outside the diff" count={sorted.outside.length} className="mb-5">
      <FindingCards change={change} findings={sorted.outside} />
    </Section>
  );
}

function ChangedFiles(props: DiffTabProps & { files: ShownFile[] }): ReactElement {
  const { change, files, sorted } = props;
  const [layout, setLayout] = useLayout();
  const root = useMemo(() => folderTree(files), [files]);
  // The browser looked for the address's file before the diff was there.
  useEffect(() => {
    document.getElementById(window.location.hash.slice(1))?.scrollIntoView();
  }, []);
  const skipped = change.files.filter(({ status }) => status === 'skipped');
  const skipReasons = new Map(skipped.map(({ path, reason }) => [path, reason ?? '']));
  const tree = <FileTree folder={root} findings={sorted.inDiff} />;
  return (
    <>
      <DiffToolbar {...props} layout={layout} onLayout={setLayout} />
      <Disclosure summary="Jump to a file" className={clsx('mb-3', TREE_WIDTHS[layout].folded)}>
        {tree}
      </Disclosure>
      <div className="flex items-start gap-4">
        <nav
          aria-label="Changed files"
          className={clsx(
            'sticky top-3 max-h-[calc(100dvh-1.5rem)] w-60 shrink-0 overflow-y-auto',
            TREE_WIDTHS[layout].beside,
          )}
        >
          {tree}
        </nav>
        <div className="min-w-0 flex-1 space-y-3">
          <Outside {...props} />
          {filesInOrder(root).map((file) => (
            <ChangedFile
              key={file.path}
              change={change}
              file={file}
              findings={sorted.inDiff.get(file.path)}
              skipReason={skipReasons.get(file.path)}
              layout={layout}
            />
          ))}
        </div>
      </div>
    </>
  );
}

export function DiffTab(props: DiffTabProps): ReactElement {
  const { diff } = props;
  if (diff.kind === 'available' && diff.files.length > 0) {
    return <ChangedFiles {...props} files={diff.files} />;
  }
  return (
    <>
      <Outside {...props} />
      {diff.kind === 'available' ? (
        <EmptyState icon={FileDiff} title="No file changed">
          The reviewed commit has the same files as its base.
        </EmptyState>
      ) : (
        <EmptyState icon={FileX} title="The diff cannot be shown">
          <span className="wrap-anywhere">{diff.reason}</span> The findings are all in their tab.
        </EmptyState>
      )}
    </>
  );
}
