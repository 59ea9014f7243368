import type { ReactElement } from 'react';
import { Permitted } from '@/components/access/permitted';
import { ColumnChart } from '@/components/charts/column-chart';
import type { Column } from '@/components/charts/columns';
import { formatCount } from '@/components/charts/format';
import type { Series } from '@/components/charts/series';
import { Button } from '@/components/ui/button';
import { Disclosure } from '@/components/ui/disclosure';
import { reaches } from '@/server/domain/findings/priority';
import {
  DECISIONS_NEEDED,
  suggestThreshold,
  type ThresholdAdvice,
} from '@/server/domain/settings/suggest-threshold';
import {
  tally,
  type FindingGroup,
  type Thresholds,
} from '@/server/domain/settings/threshold-preview';

const BAND = 5;
const SERIES: Series[] = [
  { label: 'Accepted', colour: 2, texture: 'solid' },
  { label: 'Dismissed', colour: 3, texture: 'stripes' },
];

/** Bands of five points from `lowest`. The last also holds 100. */
function bandsOf(groups: FindingGroup[], lowest: number): Column[] {
  return Array.from({ length: (100 - lowest) / BAND }, (_, index) => {
    const from = lowest + index * BAND;
    const to = from + BAND === 100 ? 100 : from + BAND - 1;
    const band = tally(groups.filter(({ confidence }) => confidence >= from && confidence <= to));
    return { name: `${from}–${to}`, values: [band.accepted, band.dismissed] };
  });
}

function adviceText(advice: ThresholdAdvice, saved: number): string {
  const decisions = formatCount(advice.decisions);
  if (advice.kind === 'too_few') {
    return `Not enough decisions to suggest a threshold: ${decisions} of the ${DECISIONS_NEEDED} needed. Approving a task or dismissing a finding that is severe enough to block adds one.`;
  }
  const mistakes = formatCount(advice.mistakes);
  return advice.kind === 'keep'
    ? `Keep ${saved}. It disagrees with ${mistakes} of ${decisions} decisions, and no other threshold does clearly better.`
    : `Suggested: ${advice.to}. It disagrees with ${formatCount(advice.mistakesThere)} of ${decisions} decisions, where ${saved} disagrees with ${mistakes}.`;
}

interface ConfidenceAdviceProps {
  groups: FindingGroup[];
  savedConfidence: number;
  drafted: Thresholds;
  onUse: (confidence: number) => void;
}

export function ConfidenceAdvice(props: ConfidenceAdviceProps): ReactElement {
  const { groups, savedConfidence, drafted, onUse } = props;
  const advice = suggestThreshold(groups, { ...drafted, confidence_threshold: savedConfidence });
  const decided = groups.filter(
    (group) =>
      reaches(group.priority, drafted.fix_threshold) && group.accepted + group.dismissed > 0,
  );
  const threshold = drafted.confidence_threshold;
  const least = Math.min(50, threshold, ...decided.map(({ confidence }) => confidence));
  const lowest = least - (least % BAND);
  return (
    <div className="space-y-2 px-4 py-3">
      <div className="flex items-start justify-between gap-6">
        <div>
          <h3 className="font-medium">Confidence against people’s decisions</h3>
          <p className="text-muted">{adviceText(advice, savedConfidence)}</p>
        </div>
        {advice.kind === 'move' && (
          <Permitted to="settings.edit">
            <Button className="mt-1" onClick={() => onUse(advice.to)}>
              Use {advice.to}
            </Button>
          </Permitted>
        )}
      </div>
      {decided.length > 0 && (
        <ColumnChart
          label="Decisions by confidence"
          nameTitle="Confidence"
          series={SERIES}
          columns={bandsOf(decided, lowest)}
          format={formatCount}
          marker={{ label: `Blocks from ${threshold}`, at: (threshold - lowest) / (100 - lowest) }}
        />
      )}
      <Disclosure summary="How a threshold is suggested">
        <p className="max-w-prose text-muted">
          A threshold disagrees with people when it blocks a finding that they dismissed, or passes
          one whose task they approved. Automatic approvals do not count. The threshold with the
          fewest disagreements is suggested if the decisions between it and the saved one are too
          one-sided to be chance (a sign test, p &lt; 0.01). People mostly decide on findings that
          blocked, so there is usually more evidence for raising it than for lowering it.
        </p>
      </Disclosure>
    </div>
  );
}
