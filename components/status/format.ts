import type { ReviewType } from '@/server/domain/reviews/review-type';
import { formatCost } from '@/server/domain/runs/format-cost';
import type { Usage } from '@/server/domain/runs/usage';

export { formatCost };

const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumFractionDigits: 1 });

/** A run's cost, or the least that it can be where some calls have no price. */
export function formatSpent(run: { usage: Pick<Usage, 'costUsd'>; knownCostUsd: number }): string {
  const isPartly = run.usage.costUsd === null && run.knownCostUsd > 0;
  return isPartly ? `≥ ${formatCost(run.knownCostUsd)}` : formatCost(run.usage.costUsd);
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
