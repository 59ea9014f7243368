import { GitBranch } from 'lucide-react';
import Link from 'next/link';
import type { ReactElement } from 'react';
import { branchHref } from './links';

interface PlaceProps {
  repository?: string;
  branch: string;
  topicId: string;
}

/** The branch links to its page. It is positioned so that it lies above a list row's own link. */
export function Place({ repository, branch, topicId }: PlaceProps): ReactElement {
  return (
    <span className="inline-flex min-w-0 flex-wrap items-center gap-x-2">
      {repository}{' '}
      <Link
        href={branchHref(topicId)}
        prefetch={false}
        aria-label={`Branch ${branch}`}
        className="relative -my-1 inline-flex min-w-0 items-center gap-1 py-1 underline decoration-line-strong underline-offset-2 hover:text-accent hover:decoration-accent"
      >
        <GitBranch className="size-3" /> {branch}
      </Link>
    </span>
  );
}
