import Link from 'next/link';
import type { ReactElement, ReactNode } from 'react';
import { branchHref } from '@/components/browse/links';
import { humanise } from '@/components/status/format';
import { whyCarried, type Finding, type TopicBrief } from './finding';

const FILTER_LABELS = {
  ungrounded: 'Not found in the code',
  refuted: 'Refuted on a second look',
  duplicate: 'Duplicate',
};

function Remark({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <p className="rounded-md bg-hover px-3 py-2 wrap-anywhere">
      <span className="font-medium">{label}:</span> {children}
    </p>
  );
}

/** Why a finding has its status, and whether this record is the branch's last word on it. */
export function FindingStanding(props: { finding: Finding; topic: TopicBrief }): ReactElement {
  const { finding, topic } = props;
  const { filter, status, statusReason, superseded, currentId, decisions } = finding;
  const label = filter && status === 'filtered' ? FILTER_LABELS[filter.kind] : humanise(status);
  const isInDecisions = decisions.some((made) => 'reason' in made && made.reason === statusReason);
  const carried = whyCarried(finding, topic);
  return (
    <>
      {statusReason && !isInDecisions && <Remark label={label}>{statusReason}</Remark>}
      {carried && <Remark label="From an earlier run">{carried}</Remark>}
      {superseded && (currentId || status !== 'resolved') && (
        <Remark label="An older record">
          {currentId
            ? 'A later review has this finding too. '
            : 'The branch no longer has this finding. '}
          <Link
            href={branchHref(topic.id, currentId ?? undefined)}
            prefetch={false}
            className="link"
          >
            {currentId ? 'Open the current one' : 'Open the branch'}
          </Link>
        </Remark>
      )}
    </>
  );
}
