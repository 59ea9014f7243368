'use client';

import { useState, type ReactElement } from 'react';
import { useTRPCClient } from '@/components/api/trpc';
import { useUndo } from '@/components/findings/use-undo';
import { openTasks, type Finding, type Run, type RunDetail } from '@/components/run/run-detail';
import { REVIEWER_NAMES } from '@/components/status/format';
import { Checkbox } from '@/components/ui/checkbox';
import { Notice } from '@/components/ui/notice';
import { ReasonField } from '@/components/ui/reason-field';
import { comparePriority, countByPriority } from '@/server/domain/findings/priority';
import { describeCounts } from '@/server/domain/findings/verdict';
import { count, listed } from '@/server/domain/words';
import { DecisionDialog } from './decision-dialog';
import { FindingLabel } from './finding-label';

function failedReviewers({ reviewerStatuses }: Run): string {
  const names = reviewerStatuses.flatMap(({ type, status }) =>
    status === 'failed' ? REVIEWER_NAMES[type] : [],
  );
  if (names.length === 0) return 'the unfinished review';
  return `the ${listed(names)} ${names.length === 1 ? 'reviewer' : 'reviewers'}`;
}

function outcomeOf(left: Finding[], fix: 'kept' | 'given up' | 'none'): string {
  const rest = `${count(left.length, 'finding')} will still block, and await approval.`;
  if (fix === 'kept')
    return `The accepted fix becomes ready to apply. ${left.length > 0 ? rest : ''}`;
  const lost = fix === 'given up' ? 'The accepted fix is given up. ' : '';
  return lost + (left.length > 0 ? rest : 'The run completes on your word.');
}

export function WaiveDialog(props: { detail: RunDetail; onClose: () => void }): ReactElement {
  const { detail, onClose } = props;
  const { run, failedInReview } = detail;
  const api = useTRPCClient();
  const { announce } = useUndo();
  const [reason, setReason] = useState('');
  const [keep, setKeep] = useState(true);
  const [ticks, setTicks] = useState<Record<string, boolean>>({});
  const tasks = openTasks(detail);
  const fixed = tasks.filter(({ status, fixCommit }) => status === 'in_progress' && fixCommit);
  const keepFixes = keep && fixed.length > 0;
  const isFixed = ({ id }: Finding): boolean => fixed.some(({ findingId }) => findingId === id);
  const waivable = [...detail.findings, ...detail.carried]
    .filter((finding) => finding.blocks && !(keepFixes && isFixed(finding)))
    .toSorted((a, b) => comparePriority(a.priority, b.priority));
  // Neither waiving a reviewer nor giving up a fix waives a finding unasked.
  const chosen = waivable.filter(
    (finding) => ticks[finding.id] ?? !(failedInReview || isFixed(finding)),
  );
  const left = waivable.filter((finding) => !chosen.includes(finding));
  const unkept = fixed.length > 0 ? 'given up' : 'none';

  async function waive(seen: { runId: string; version: number }): Promise<void> {
    const findings = chosen.map(({ id }) => id);
    const { decisions } = await api.runs.waive.mutate({ ...seen, reason, keepFixes, findings });
    if (failedInReview) announce(`Waived ${failedReviewers(run)}`, []);
    if (chosen.length > 0) announce(`Waived ${describeCounts(countByPriority(chosen))}`, decisions);
  }

  return (
    <DecisionDialog
      run={run}
      title={failedInReview ? `Waive ${failedReviewers(run)}` : 'Waive what is left'}
      description={
        failedInReview
          ? 'The branch goes on without that review, and says so until it is reviewed again.'
          : 'A waived finding stays in the code and stops blocking. You can undo that from its card.'
      }
      confirmLabel="Waive"
      decide={waive}
      onClose={onClose}
    >
      <ReasonField
        hint="It is recorded with the run and its findings."
        value={reason}
        onChange={setReason}
      />
      {waivable.length > 0 && (
        <fieldset className="min-w-0">
          <legend className="mb-1.5 font-medium">
            {failedInReview ? 'Findings to waive as well' : 'Findings to waive'}
          </legend>
          <ul className="max-h-64 divide-y overflow-y-auto rounded-md border">
            {waivable.map((finding) => (
              <li key={finding.id}>
                <Checkbox
                  className="w-full cursor-pointer px-3 py-2 hover:bg-subtle"
                  label={
                    <FindingLabel
                      finding={finding}
                      taskKey={tasks.find(({ findingId }) => findingId === finding.id)?.key}
                    />
                  }
                  checked={chosen.includes(finding)}
                  onChange={(event) => setTicks({ ...ticks, [finding.id]: event.target.checked })}
                />
              </li>
            ))}
          </ul>
        </fieldset>
      )}
      {fixed.length > 0 && (
        <Checkbox
          label={`Keep the accepted fix for ${fixed.map(({ key }) => key).join(', ')}`}
          checked={keep}
          onChange={(event) => setKeep(event.target.checked)}
        />
      )}
      <div aria-live="polite">
        <Notice>{outcomeOf(left, keepFixes ? 'kept' : unkept)}</Notice>
      </div>
    </DecisionDialog>
  );
}
