'use client';

import { useSearchParams } from 'next/navigation';
import { useMemo, type ReactElement } from 'react';
import type { ShownDiff } from '@/components/change/change';
import { DiffTab } from '@/components/change/diff-tab';
import { useFocusOnFinding } from '@/components/findings/use-focus-on-finding';
import { AttemptsTab } from '@/components/run/attempts/attempts-tab';
import { FilesTab } from '@/components/run/files-tab';
import { useListNavigation } from '@/components/ui/list-navigation';
import { TabKeys, Tabs } from '@/components/ui/tabs';
import { setUrlParams } from '@/components/ui/url-state';
import { FindingsTab } from './findings-tab';
import { layOutBranch } from './lay-out-branch';
import { RunsTab } from './runs-tab';
import type { Branch } from './use-branch';

function showTab(tab: string): void {
  setUrlParams({ tab, finding: null });
}

export function BranchTabs({ topic, latest, diff }: Branch & { diff: ShownDiff }): ReactElement {
  const params = useSearchParams();
  const layout = useMemo(() => layOutBranch({ topic, latest }, diff), [topic, latest, diff]);
  const chosen = topic.findings.find(({ id }) => id === params.get('finding'));
  const open = topic.findings.filter(({ status }) => status === 'open');
  const tabs = [
    { value: 'diff', label: 'Diff' },
    { value: 'findings', label: 'Findings', count: open.length },
    { value: 'runs', label: 'Runs', count: topic.hasOlderRuns ? undefined : topic.runs.length },
    { value: 'files', label: 'Files', count: latest.files.length },
    ...(latest.attempts.length > 0 ? [{ value: 'fix', label: 'Fix' }] : []),
  ];
  const natural = chosen && !layout.sorted.reported.includes(chosen) ? 'findings' : 'diff';
  const tab = tabs.find(({ value }) => value === params.get('tab'))?.value ?? natural;
  useListNavigation(tab === 'runs' ? 'run' : 'finding');
  useFocusOnFinding(chosen?.id, tab);
  return (
    <>
      <Tabs label="Parts of the branch" tabs={tabs} value={tab} onChange={showTab}>
        {tab === 'diff' && <DiffTab key={latest.run.id} {...layout} diff={diff} showsOutside />}
        {tab === 'findings' && <FindingsTab topic={topic} {...layout} chosen={chosen} />}
        {tab === 'runs' && <RunsTab {...topic} />}
        {tab === 'files' && <FilesTab {...latest} />}
        {tab === 'fix' && <AttemptsTab {...latest} />}
      </Tabs>
      <TabKeys tabs={tabs} onChange={showTab} />
    </>
  );
}
