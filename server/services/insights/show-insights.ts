import { tallySources, totalSpend, type Insights } from '@/server/domain/insights/insights';
import { bucketsOf, type Period } from '@/server/domain/insights/period';
import { tally } from '@/server/domain/settings/threshold-preview';
import type { App } from '@/server/services/app';
import { refreshSummaries } from '@/server/store/insights/finding-summaries';
import {
  attemptResults,
  findingsByBucket,
  findingsByOrigin,
  resolutionTimes,
  spendByBucket,
} from '@/server/store/insights/insights';
import { getRepository } from '@/server/store/repositories';

export async function showInsights(
  { db }: App,
  { repositoryId, period }: { repositoryId: string | null; period: Period },
): Promise<Insights> {
  if (repositoryId) await getRepository(db, repositoryId);
  await refreshSummaries(db);
  const { unit, starts } = bucketsOf(period, new Date());
  const scope = { repositoryId, starts };
  const [found, origins, resolution, attempts, spent] = await Promise.all([
    findingsByBucket(db, scope),
    findingsByOrigin(db, scope),
    resolutionTimes(db, scope),
    attemptResults(db, scope),
    spendByBucket(db, scope),
  ]);

  const findings = starts.map((start, index) => {
    const counts = { P0: 0, P1: 0, P2: 0, P3: 0 };
    for (const row of found) if (row.bucket === index) counts[row.priority] = row.findings;
    return { start: start.toISOString(), ...counts };
  });
  const spend = starts.map((start, index) => ({
    start: start.toISOString(),
    ...totalSpend(spent.filter(({ bucket }) => bucket === index)),
  }));
  const [sources, total] = [tallySources(origins), tally(origins)];
  return {
    unit,
    findings,
    attempts,
    resolution,
    sources,
    total,
    spend,
    totalSpend: totalSpend(spent),
  };
}

export function catchUpInsights(app: App): Promise<void> {
  return refreshSummaries(app.db);
}
