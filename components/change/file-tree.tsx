'use client';

import clsx from 'clsx';
import { ChevronRight, FileDiff, FileMinus, FilePlus, FileSymlink } from 'lucide-react';
import type { ReactElement } from 'react';
import { LineCounts } from '@/components/diff/file-frame';
import { PRIORITY_TONES } from '@/components/status/badges';
import { Badge } from '@/components/ui/badge';
import { comparePriority } from '@/server/domain/findings/priority';
import { count } from '@/server/domain/words';
import { fileAnchor, type ShownFile } from './change';
import type { Folder } from './folder-tree';
import { findingsOfFile, type SortedFindings } from './sort-findings';

const ICONS = { added: FilePlus, deleted: FileMinus, modified: FileDiff, renamed: FileSymlink };
const ROW = 'flex h-7 items-center gap-1.5 rounded-md px-1.5 -outline-offset-2 hover:bg-hover';

interface TreeProps {
  findings: SortedFindings['inDiff'];
}

function FileLink({ file, findings }: TreeProps & { file: ShownFile }): ReactElement {
  const Icon = ICONS[file.kind];
  const found = findingsOfFile(findings.get(file.path));
  const open = found.filter(({ status }) => status === 'open');
  const [highest] = open.map(({ priority }) => priority).sort(comparePriority);
  return (
    <a href={`#${fileAnchor(file.path)}`} title={`${file.path} (${file.kind})`} className={ROW}>
      <Icon className="size-3.5 text-muted" />
      <span className={clsx('min-w-0 flex-1 truncate', highest && 'font-medium')}>
        {file.path.split('/').at(-1)}
      </span>
      {found.length > 0 ? (
        <Badge
          tone={highest && PRIORITY_TONES[highest]}
          title={highest ? `The most serious open one is ${highest}` : 'None is open'}
        >
          <span aria-hidden>{found.length}</span>
          <span className="sr-only">{count(found.length, 'finding')}</span>
        </Badge>
      ) : (
        <LineCounts {...file} />
      )}
    </a>
  );
}

export function FileTree({
  folder,
  findings,
}: TreeProps & { folder: Folder<ShownFile> }): ReactElement {
  return (
    <ul className="relative">
      {folder.folders.map((inner) => (
        <li key={inner.name}>
          <details open>
            <summary className={clsx(ROW, 'list-none text-muted')} title={inner.name}>
              <ChevronRight className="size-3.5 [[open]>summary>&]:rotate-90" />
              <span className="truncate">{inner.name}</span>
            </summary>
            <div className="ml-3 border-l pl-1">
              <FileTree folder={inner} findings={findings} />
            </div>
          </details>
        </li>
      ))}
      {folder.files.map((file) => (
        <li key={file.path}>
          <FileLink file={file} findings={findings} />
        </li>
      ))}
    </ul>
  );
}
