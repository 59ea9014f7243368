import { addUsage, type Usage } from '@/server/domain/runs/usage';

/** A run's spending, shared by review, verification and fixing. */
export interface Meter {
  spent(): Usage;
  record(usage: Usage): void;
}

interface MeterOptions {
  /** What the run's earlier steps spent. */
  spent: Usage;
  /** Told of each call as it ends, so that a crash forgets no spending. */
  onRecord?: (usage: Usage) => void;
}

export function createMeter({ spent, onRecord }: MeterOptions): Meter {
  let total = spent;
  return {
    spent: () => total,
    record(usage) {
      total = addUsage(total, usage);
      onRecord?.(usage);
    },
  };
}
