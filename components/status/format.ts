import type { ReviewType } from '@/server/domain/reviews/review-type';

const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumFractionDigits: 1 });
const DOLLARS = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });

/** An unknown cost is a dash, and a small one is never rounded to nothing. */
export function formatCost(usd: number | null | undefined): string {
  if (usd === null || usd === undefined) return '—';
  if (usd > 0 && usd < 0.0001) return '<$0.0001';
  return usd > 0 && usd < 0.01 ? `$${usd.toFixed(4)}` : DOLLARS.format(usd);
}

export function formatTokens(tokens: number): string {
  return COMPACT.format(tokens);
}

/** `missing_test` becomes "Missing test". */
export function humanise(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll('_', ' ');
}

export const REVIEWER_NAMES: Record<ReviewType, string> = {
  test: 'Test',
  value: 'Value',
  mlflow: 'MLflow',
};
