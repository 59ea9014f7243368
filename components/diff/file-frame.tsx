'use client';

import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { humanise } from '@/components/status/format';
import { Badge } from '@/components/ui/badge';
import { CopyButton } from '@/components/ui/copy-button';
import { useFold } from '@/components/ui/use-fold';
import { describeFile, type FileFacts } from './describe-file';

export function LineCounts(props: Pick<FileFacts, 'additions' | 'deletions'>): ReactElement | null {
  if (props.additions + props.deletions === 0) return null;
  return (
    <span className="shrink-0 font-mono text-xs whitespace-nowrap">
      <span className="text-success">+{props.additions.toLocaleString('en-US')}</span>{' '}
      <span className="text-danger">−{props.deletions.toLocaleString('en-US')}</span>
    </span>
  );
}

interface FileFrameProps {
  file: FileFacts;
  id?: string;
  defaultOpen?: boolean;
  badges?: ReactNode;
  /** Said after the file's own description, even while it is folded. */
  remark?: string;
  children: ReactNode;
}

/** One file of a diff: a header that stays in view and folds it, then its lines. */
export function FileFrame(props: FileFrameProps): ReactElement {
  const { file, id, badges, remark, children } = props;
  const [open, setOpen] = useFold(props.defaultOpen ?? true);
  const words = [describeFile(file), remark].filter(Boolean).join(' ');
  const hasLines = file.additions + file.deletions > 0;
  return (
    <div
      id={id}
      tabIndex={-1}
      className="-scroll-mt-16 overflow-clip rounded-lg border bg-surface outline-none"
    >
      <div className="sticky top-0 z-10 -mb-px flex min-h-9 items-center gap-2 border-b bg-subtle pr-3 pl-1">
        <div className="flex min-w-0 flex-1 items-center">
          <button
            type="button"
            disabled={!hasLines}
            aria-expanded={hasLines && open}
            className="flex min-w-0 items-center gap-1 rounded py-1.5 pl-1 text-left font-mono text-xs/5 font-medium -outline-offset-2"
            onClick={() => setOpen(!open)}
          >
            <ChevronRight
              className={clsx('text-muted', open && 'rotate-90', !hasLines && 'invisible')}
            />
            <span className="wrap-anywhere">{file.path}</span>
          </button>
          <CopyButton
            variant="ghost"
            size="sm"
            text={file.path}
            aria-label={`Copy the path ${file.path}`}
          />
        </div>
        {badges}
        {file.kind !== 'modified' && <Badge className="max-sm:hidden">{humanise(file.kind)}</Badge>}
        <LineCounts {...file} />
      </div>
      {words && (
        <p className="-mb-px border-b px-3 py-2 text-xs wrap-anywhere text-muted">{words}</p>
      )}
      {open && hasLines && <div className="mt-px">{children}</div>}
    </div>
  );
}
