export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** The `metrics` of the findings JSON. Reviewers and imported files may add others. */
export type ReviewMetrics = {
  files_reviewed?: number;
  review_duration_seconds?: number;
  coverage_delta_percent?: number;
} & Record<string, Json>;

export interface OperationStats {
  name: string;
  calls: number;
  errors: number;
  tokens: number;
  costUsd: number | null;
  p50Ms: number;
  p95Ms: number;
  p99Ms: number;
}

export interface TraceStats {
  traces: number;
  operations: OperationStats[];
  errorClusters: { message: string; operation: string; count: number }[];
}

/** What the dashboard shows of a review beyond the review file. */
export interface ReviewDetails {
  /** How the summary begins. The rest of it follows the findings. Not in another tool's review. */
  opening?: string;
  /** Changed lines that no test runs, by path. */
  uncoveredLines?: Record<string, number[]>;
  /** Changed lines that some test runs. */
  coveredLines?: Record<string, number[]>;
  /** Changed lines on which a test noticed each fault that was put in. */
  pinnedLines?: Record<string, number[]>;
  traceStats?: TraceStats;
  /** Every file that a model opened or found with its tools. */
  filesRead?: string[];
}
