'use client';

import { ArrowRight, ChevronDown, Download } from 'lucide-react';
import Link from 'next/link';
import type { ReactElement } from 'react';
import { downloadUrl } from '@/components/api/download-url';
import { Place } from '@/components/browse/place';
import { REVIEWER_NAMES } from '@/components/status/format';
import { Button, LinkButton } from '@/components/ui/button';
import { Menu, MenuItem } from '@/components/ui/menu';
import { PageHeader } from '@/components/ui/page-header';
import { RelativeTime } from '@/components/ui/relative-time';
import { countByPriority } from '@/server/domain/findings/priority';
import { STATE_LABELS, WAITING_STATES } from '@/server/domain/runs/state-machine';
import { ReviewBadges } from './review-badges';
import { modelLabel, type ReviewDetail } from './review-detail';

function ExportMenu({ review }: Pick<ReviewDetail, 'review'>): ReactElement {
  const downloads = [
    { name: `${review.type}.md`, label: 'This review as Markdown' },
    { name: 'reviews.zip', label: "The branch's folder as a zip" },
    { name: 'findings.sarif', label: "The run's findings as SARIF" },
  ];
  return (
    <Menu
      trigger={
        <Button icon={Download}>
          Export <ChevronDown />
        </Button>
      }
    >
      {downloads.map(({ name, label }) => (
        <MenuItem key={name} download={downloadUrl(review.runId, name)}>
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}

export function ReviewHeader({
  review,
  run,
  repository,
  findings,
  neighbours,
}: ReviewDetail): ReactElement {
  const counts = countByPriority(findings.filter(({ status }) => status !== 'filtered'));
  const waits = WAITING_STATES.includes(run.state);
  const others = neighbours.ofRun.filter(({ id }) => id !== review.id);
  return (
    <PageHeader
      title={review.title || review.key}
      breadcrumbs={[{ label: 'Reviews', href: '/reviews' }]}
      badges={<ReviewBadges status={review.status} counts={counts} />}
      description={
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1 wrap-anywhere">
          <span>
            {review.key} v{review.version}
          </span>
          <Place repository={repository.name} branch={review.branch} topicId={review.topicId} />
          <code className="text-xs">{review.commit}</code>
          {review.prNumber !== null && <span>PR #{review.prNumber}</span>}
          <RelativeTime at={review.createdAt} />
          <span className="font-medium text-ink">{modelLabel(review)}</span>
          {others.map(({ id, type }) => (
            <Link key={id} href={`/reviews/${id}`} className="link py-0.5">
              {REVIEWER_NAMES[type]} review
            </Link>
          ))}
        </div>
      }
      actions={
        <>
          <ExportMenu review={review} />
          <LinkButton href={`/runs/${run.id}`} variant={waits ? 'primary' : 'secondary'}>
            {waits ? STATE_LABELS[run.state] : 'Open the run'} <ArrowRight />
          </LinkButton>
        </>
      }
    />
  );
}
