'use client';

import { Download, GitCommitHorizontal } from 'lucide-react';
import type { ReactElement } from 'react';
import { Permitted } from '@/components/access/permitted';
import { downloadUrl } from '@/components/api/download-url';
import { Place } from '@/components/browse/place';
import { completeTone } from '@/components/runs/status-line';
import { RunStateBadge } from '@/components/status/badges';
import { REVIEWER_NAMES } from '@/components/status/format';
import { Button } from '@/components/ui/button';
import { Menu, MenuItem } from '@/components/ui/menu';
import { PageHeader } from '@/components/ui/page-header';
import { RelativeTime } from '@/components/ui/relative-time';
import { UNFINISHED_STATES } from '@/server/domain/runs/state-machine';
import { shortCommit } from '@/server/domain/words';
import { CancelButton } from './decide/cancel-button';
import { HeaderReviewAgain } from './decide/review-again-button';
import { standingOf, type RunDetail } from './run-detail';

function Downloads({ run, reviews }: RunDetail): ReactElement {
  const files = [
    ...reviews.map(({ type }) => ({
      name: `${type}.md`,
      label: `${REVIEWER_NAMES[type]} review as markdown`,
    })),
    { name: 'reviews.zip', label: 'The branch’s reviews as a zip' },
    { name: 'findings.sarif', label: 'Findings as SARIF' },
    ...(run.fixCommit ? [{ name: 'fix.patch', label: 'The fix as a patch' }] : []),
  ];
  return (
    <Menu trigger={<Button icon={Download}>Download</Button>}>
      {files.map(({ name, label }) => (
        <MenuItem key={name} download={downloadUrl(run.id, name)}>
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}

export function RunHeader(detail: RunDetail): ReactElement {
  const { run, repository, reviews } = detail;
  const base = run.baseCommit ? `${shortCommit(run.baseCommit)}..` : '';
  return (
    <PageHeader
      title={run.title}
      breadcrumbs={[
        { label: 'Runs', href: '/runs' },
        { label: repository.name, href: `/runs?repository=${repository.id}` },
      ]}
      badges={
        <output aria-label="State" className="flex">
          <RunStateBadge state={run.state} tone={completeTone(standingOf(detail))} />
        </output>
      }
      description={
        <div className="flex flex-wrap items-center gap-x-4 gap-y-1 wrap-anywhere">
          <Place branch={run.branch} topicId={run.topicId} />
          <span className="flex items-center gap-1.5">
            <GitCommitHorizontal className="size-3.5" />
            <span className="font-mono text-xs">{base + shortCommit(run.commit)}</span>
            {run.uncommitted && 'with uncommitted work'}
          </span>
          {run.prNumber && <span>#{run.prNumber}</span>}
          <span>
            Run <span className="font-mono text-xs select-all">{run.id}</span>
          </span>
          <span>
            Started <RelativeTime at={run.createdAt} />
          </span>
        </div>
      }
      actions={
        <>
          {reviews.length > 0 && <Downloads {...detail} />}
          <HeaderReviewAgain {...detail} />
          {UNFINISHED_STATES.includes(run.state) && (
            <Permitted to="runs.cancel">
              <CancelButton run={run} />
            </Permitted>
          )}
        </>
      }
    />
  );
}
