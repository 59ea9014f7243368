import { groupsOf } from '@/server/domain/collections';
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
  /** Of the calls that have a price. Null when none has. */
  costUsd: number | null;
}

export interface Insights {
  unit: BucketUnit;
  /** `start` is an ISO time. A finding is counted where it was first reported. */
  findings: ({ start: string } & Record<Priority, number>)[];
  attempts: AttemptResults[];
  resolution: ResolutionTime[];
  /** A finding counts for each source that raised it, and once in `total`. */
  sources: Source[];
  total: Tally;
  spend: ({ start: string } & Spend)[];
  totalSpend: Spend;
}

/** One entry for each rule or model, the most dismissed first. */
export function tallySources(groups: (Tally & { origins: FindingOrigin[] })[]): Source[] {
  const credits = groups.flatMap((group) =>
    group.origins.map((origin) => {
      const kind: Source['kind'] = origin.kind === 'model' ? 'model' : 'rule';
      return { kind, name: originName(origin), group };
    }),
  );
  const sources = groupsOf(credits, ({ kind, name }) => `${kind} ${name}`).map((own) => {
    const [{ kind, name }] = own;
    // Origins that differ can have one name.
    return { kind, name, ...tally([...new Set(own.map(({ group }) => group))]) };
  });
  return sources.toSorted(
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
