export const PERIODS = ['7d', '30d', '90d', '12m'] as const;
export type Period = (typeof PERIODS)[number];

export type BucketUnit = 'day' | 'week' | 'month';

const BUCKETS: Record<Period, { unit: BucketUnit; amount: number }> = {
  '7d': { unit: 'day', amount: 7 },
  '30d': { unit: 'day', amount: 30 },
  '90d': { unit: 'week', amount: 13 },
  '12m': { unit: 'month', amount: 12 },
};

export interface Buckets {
  unit: BucketUnit;
  /** Oldest first. The last bucket is the one that holds `now`. */
  starts: Date[];
}

function bucketStart(now: Date, unit: BucketUnit, back: number): Date {
  const [year, month, day] = [now.getUTCFullYear(), now.getUTCMonth(), now.getUTCDate()];
  if (unit === 'month') return new Date(Date.UTC(year, month - back, 1));
  if (unit === 'day') return new Date(Date.UTC(year, month, day - back));
  const monday = day - ((now.getUTCDay() + 6) % 7);
  return new Date(Date.UTC(year, month, monday - 7 * back));
}

/** Cuts a period into whole UTC days, weeks from Monday, or months. */
export function bucketsOf(period: Period, now: Date): Buckets {
  const { unit, amount } = BUCKETS[period];
  const starts = Array.from({ length: amount }, (_, index) =>
    bucketStart(now, unit, amount - 1 - index),
  );
  return { unit, starts };
}
