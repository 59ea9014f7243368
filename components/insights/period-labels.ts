import type { BucketUnit, Period } from '@/server/domain/insights/period';

export const PERIOD_LABELS: Record<Period, string> = {
  '7d': 'Last 7 days',
  '30d': 'Last 30 days',
  '90d': 'Last 13 weeks',
  '12m': 'Last 12 months',
};

export const UNIT_TITLES: Record<BucketUnit, string> = {
  day: 'Day (UTC)',
  week: 'Week from (UTC)',
  month: 'Month (UTC)',
};

export function bucketName(start: string, unit: BucketUnit): string {
  const detail = unit === 'month' ? { year: 'numeric' as const } : { day: 'numeric' as const };
  return new Date(start).toLocaleDateString('en-US', {
    timeZone: 'UTC',
    month: 'short',
    ...detail,
  });
}
