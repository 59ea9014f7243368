import { formatCount } from '@/components/charts/format';
import type { Tally, ThresholdPreview } from '@/server/domain/settings/threshold-preview';

function ofThose({ findings }: Tally, some: number, fate: string): string {
  if (findings === 1) return `it was ${some ? '' : 'not '}${fate}`;
  if (some === 0) return `none of those were ${fate}`;
  return `${formatCount(some)} of those ${some === 1 ? 'was' : 'were'} ${fate}`;
}

/** One sentence for each way in which the stored findings would be treated differently. */
export function describePreview(preview: ThresholdPreview): string[] {
  const { startBlocking: more, stopBlocking: fewer, revealed, folded } = preview;
  const effects: [Tally, string][] = [
    [more, `more would block; ${ofThose(more, more.dismissed, 'dismissed')}.`],
    [fewer, `fewer would block; ${ofThose(fewer, fewer.accepted, 'accepted for a fix')}.`],
    [revealed, 'more would be reported.'],
    [folded, 'more would be folded away.'],
  ];
  const sentences = effects
    .filter(([{ findings }]) => findings > 0)
    .map(([{ findings }, rest]) => `${formatCount(findings)} ${rest}`);
  return sentences.length > 0 ? sentences : ['No stored finding would be treated differently.'];
}
