'use client';

import { ScanSearch } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { findingHref } from '@/components/browse/links';
import { FindingCard } from '@/components/findings/finding-card';
import { Button } from '@/components/ui/button';
import { Disclosure } from '@/components/ui/disclosure';
import { Section } from '@/components/ui/section';
import { EmptyState } from '@/components/ui/states';
import { comparePriority, reaches } from '@/server/domain/findings/priority';
import { count } from '@/server/domain/words';
import type { Finding, RunDetail } from './run-detail';

const CARDS_AT_ONCE = 30;

type Shelf = 'reported' | 'carried' | 'below' | 'dismissed' | 'filtered';

export function shelveFindings(detail: RunDetail): Record<Shelf, Finding[]> {
  const { run, findings, carried, tasks } = detail;
  const shelves: Record<Shelf, Finding[]> = {
    reported: [],
    carried: [],
    below: [],
    dismissed: [],
    filtered: [],
  };
  const withTask = new Set(tasks.map(({ findingId }) => findingId));
  for (const finding of [...findings, ...carried].toSorted((a, b) =>
    comparePriority(a.priority, b.priority),
  )) {
    const { id, runId, status, priority, blocks, decisions } = finding;
    const matters =
      blocks ||
      withTask.has(id) ||
      decisions.length > 0 ||
      reaches(priority, run.settings.severity_threshold);
    if (status === 'filtered' || status === 'dismissed') shelves[status].push(finding);
    else if (!matters) shelves.below.push(finding);
    else shelves[runId === run.id ? 'reported' : 'carried'].push(finding);
  }
  return shelves;
}

function Cards({ detail, findings }: { detail: RunDetail; findings: Finding[] }): ReactElement {
  const [limit, setLimit] = useState(CARDS_AT_ONCE);
  return (
    <div className="space-y-3">
      {findings.slice(0, limit).map((finding) => (
        <FindingCard
          key={finding.id}
          finding={finding}
          task={detail.tasks.find(({ findingId }) => findingId === finding.id)}
          topic={detail.topic}
          href={findingHref(finding)}
        />
      ))}
      {findings.length > limit && (
        <Button onClick={() => setLimit(limit + CARDS_AT_ONCE)}>
          Show more ({findings.length - limit} left)
        </Button>
      )}
    </div>
  );
}

function NothingReported({ run, reviews, files }: RunDetail): ReactElement {
  const isWhole =
    reviews.length > 0 && run.reviewerStatuses.every(({ status }) => status !== 'failed');
  const read = files.filter(({ status }) => status !== 'skipped').length;
  return isWhole ? (
    <EmptyState icon={ScanSearch} title="No findings to report">
      {read} of {count(files.length, 'changed file')} reviewed.
    </EmptyState>
  ) : (
    <EmptyState icon={ScanSearch} title="This change has not been fully reviewed">
      That there are no findings here says nothing about it.
    </EmptyState>
  );
}

export function FindingsTab(detail: RunDetail): ReactElement {
  const { reported, carried, below, dismissed, filtered } = shelveFindings(detail);
  const folded = [
    { findings: below, name: `below ${detail.run.settings.severity_threshold} severity` },
    { findings: dismissed, name: 'dismissed' },
    { findings: filtered, name: 'filtered out as ungrounded, refuted or duplicate' },
  ].filter(({ findings }) => findings.length > 0);
  return (
    <div className="space-y-3">
      {reported.length > 0 && <Cards detail={detail} findings={reported} />}
      {reported.length + carried.length === 0 && <NothingReported {...detail} />}
      {carried.length > 0 && (
        <Section title="From earlier runs" count={carried.length}>
          <Cards detail={detail} findings={carried} />
        </Section>
      )}
      {folded.map(({ findings, name }) => (
        <Disclosure key={name} summary={`${count(findings.length, 'finding')} ${name}`}>
          <Cards detail={detail} findings={findings} />
        </Disclosure>
      ))}
    </div>
  );
}
