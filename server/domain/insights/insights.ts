import { originName, type FindingOrigin } from '@/server/domain/findings/finding';
import type { Priority } from '@/server/domain/findings/priority';
import { tally, type Tally } from '@/server/domain/settings/threshold-preview';
import type { BucketUnit } from './period';

export interface AttemptResults {
  number: number;
  accepted: number;
  rejected: number;
  error: number;
}

export interface ResolutionTime {
  priority: Priority;
  resolved: number;
  medianMs: number;
  p90Ms: number;
}

export interface Source extends Tally {
  kind: 'model' | 'rule';
  name: string;
}

export interface Spend {
  runs: number;
  /** Runs that called a model whose price is unknown. */
  unpricedRuns: number;
  tokens: number;
  /** Of the other runs. Null when every run that called a model is unpriced. */
  costUsd: number | null;
}

export interface Insights {
  unit: BucketUnit;
  /** `start` is an ISO time. A finding is counted where it was first reported. */
  findings: ({ start: string } & Record<Priority, number>)[];
  attempts: AttemptResults[];
  resolution: ResolutionTime[];
  sources: Source[];
  spend: ({ start: string } & Spend)[];
  totalSpend: Spend;
}

/** One entry for each rule or model, the most dismissed first. */
export function tallySources(origins: (Tally & { origin: FindingOrigin })[]): Source[] {
  const sources = new Map<string, Source>();
  for (const { origin, ...counts } of origins) {
    const kind = origin.kind === 'model' ? 'model' : 'rule';
    const name = originName(origin);
    const earlier = sources.get(`${kind} ${name}`);
    sources.set(`${kind} ${name}`, {
      kind,
      name,
      ...tally(earlier ? [earlier, counts] : [counts]),
    });
  }
  return [...sources.values()].toSorted(
    (a, b) => b.dismissed - a.dismissed || b.findings - a.findings || a.name.localeCompare(b.name),
  );
}

export function totalSpend(parts: Spend[]): Spend {
  const sum = (key: keyof Spend): number => parts.reduce((all, part) => all + (part[key] ?? 0), 0);
  const isUnknown = sum('unpricedRuns') > 0 && sum('costUsd') === 0;
  return {
    runs: sum('runs'),
    unpricedRuns: sum('unpricedRuns'),
    tokens: sum('tokens'),
    costUsd: isUnknown ? null : sum('costUsd'),
  };
}
