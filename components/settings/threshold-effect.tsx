import clsx from 'clsx';
import type { ReactElement } from 'react';
import { formatCount } from '@/components/charts/format';
import { isSameValue } from '@/server/domain/settings/settings-changes';
import {
  previewThresholds,
  type FindingGroup,
  type Thresholds,
} from '@/server/domain/settings/threshold-preview';
import { count } from '@/server/domain/words';
import { describePreview } from './describe-preview';

interface ThresholdEffectProps {
  groups: FindingGroup[];
  saved: Thresholds;
  drafted: Thresholds;
}

function wording({ groups, saved, drafted }: ThresholdEffectProps): [string, string] {
  const preview = previewThresholds(groups, saved, drafted);
  if (preview.stored === 0) {
    return [
      'No findings are stored yet.',
      'After a review, moving a threshold shows its effect here.',
    ];
  }
  const stored = count(preview.stored, 'stored finding');
  const [before, after] = [preview.blockingBefore, preview.blockingAfter].map(formatCount);
  const own = preview.underOwn
    ? ` Repositories’ own thresholds still hold for ${formatCount(preview.underOwn)}.`
    : '';
  if (isSameValue(saved, drafted)) {
    return [
      `These thresholds block ${before} of ${stored}.`,
      `Move one to see its effect before saving.${own}`,
    ];
  }
  return [
    describePreview(preview).join(' '),
    `Blocking: ${before} → ${after} of ${stored}. Saving affects new reviews only.${own}`,
  ];
}

export function ThresholdEffect(props: ThresholdEffectProps): ReactElement {
  const [headline, detail] = wording(props);
  const isMoved = !isSameValue(props.saved, props.drafted);
  return (
    <output
      aria-label="Effect on stored findings"
      className={clsx('block px-4 py-3', isMoved ? 'bg-accent-soft' : 'bg-subtle')}
    >
      <span className="block font-medium">{headline}</span>{' '}
      <span className="block text-muted">{detail}</span>
    </output>
  );
}
