'use client';

import { useSearchParams } from 'next/navigation';
import { useMemo, type ReactElement, type ReactNode } from 'react';
import type { Change, ShownDiff } from '@/components/change/change';
import { DiffTab } from '@/components/change/diff-tab';
import { isInDiff, sortFindings, type SortedFindings } from '@/components/change/sort-findings';
import { TraceCharts } from '@/components/charts/trace-charts';
import type { Finding } from '@/components/findings/finding';
import { useFocusOnFinding } from '@/components/findings/use-focus-on-finding';
import { useListNavigation } from '@/components/ui/list-navigation';
import { Tabs } from '@/components/ui/tabs';
import { setUrlParams } from '@/components/ui/url-state';
import { ChangesTab, comparisonOf } from './changes-tab';
import { FilesTab } from './files-tab';
import { FindingsTab } from './findings-tab';
import { MarkdownTab } from './markdown-tab';
import { OverviewTab } from './overview-tab';
import type { ReviewDetail } from './review-detail';

interface Tab {
  value: string;
  label: string;
  count?: number;
  content: ReactNode;
}

interface ReviewTabsProps {
  detail: ReviewDetail;
  diff: ShownDiff;
}

interface Contents extends ReviewTabsProps {
  change: Change;
  sorted: SortedFindings;
  chosen: Finding | undefined;
}

function tabsOf({ detail, change, diff, sorted, chosen }: Contents): Tab[] {
  const { review } = detail;
  const { traceStats } = review.details;
  const comparison = comparisonOf(detail);
  return [
    traceStats && { value: 'traces', label: 'Traces', content: <TraceCharts stats={traceStats} /> },
    {
      value: 'diff',
      label: 'Diff',
      content: <DiffTab change={change} diff={diff} sorted={sorted} />,
    },
    {
      value: 'findings',
      label: 'Findings',
      count: sorted.reported.length,
      content: <FindingsTab detail={detail} sorted={sorted} chosen={chosen} />,
    },
    comparison && {
      value: 'changes',
      label: 'What changed',
      content: <ChangesTab {...comparison} />,
    },
    { value: 'overview', label: 'Overview', content: <OverviewTab detail={detail} /> },
    { value: 'files', label: 'Files', content: <FilesTab detail={detail} /> },
    { value: 'markdown', label: 'Markdown', content: <MarkdownTab review={review} /> },
  ].filter((tab) => !!tab);
}

/** The tab that shows the chosen finding, else the one with the most to say. */
function firstTab({ detail, diff, sorted, chosen }: Contents): string {
  const { outside, inDiff } = sorted;
  if (chosen) return isInDiff(sorted, chosen) ? 'diff' : 'findings';
  if (detail.review.details.traceStats) return 'traces';
  const hasOnlyOutside = inDiff.size === 0 && outside.length > 0;
  return diff.kind === 'unavailable' || hasOnlyOutside ? 'findings' : 'diff';
}

export function ReviewTabs({ detail, diff }: ReviewTabsProps): ReactElement {
  const params = useSearchParams();
  const { change, sorted } = useMemo(() => {
    const { run, review, topic, findings, tasks, files } = detail;
    return {
      change: { runId: run.id, topic, tasks, files, tested: review.details },
      sorted: sortFindings(findings, { tasks, threshold: run.settings.severity_threshold, diff }),
    };
  }, [detail, diff]);
  const chosen = detail.findings.find(({ id }) => id === params.get('finding'));
  const contents = { detail, change, diff, sorted, chosen };
  const tabs = tabsOf(contents);
  const value = tabs.find((tab) => tab.value === params.get('tab'))?.value ?? firstTab(contents);
  useListNavigation('finding');
  useFocusOnFinding(chosen?.id, value);
  return (
    <Tabs
      label="Review"
      tabs={tabs}
      value={value}
      onChange={(tab) => setUrlParams({ tab, finding: null })}
    >
      {tabs.find((tab) => tab.value === value)?.content}
    </Tabs>
  );
}
