import { FixpointError, messageOf } from '@/server/domain/errors';
import type { FindingDraft } from '@/server/domain/findings/finding';
import type { Attachment } from '@/server/domain/reviews/attachment';
import type { ChangedFile } from '@/server/domain/reviews/change';
import type { ReviewDetails, ReviewMetrics } from '@/server/domain/reviews/review-metrics';
import type { Snapshot } from '@/server/git/files/snapshot';

/** The code that an analyser looks at. */
export interface AnalysisInput {
  /** The changed files that were not skipped. */
  files: ChangedFile[];
  /** Every changed file, skipped or not. */
  changed: ChangedFile[];
  headCommit: string;
  head: Snapshot;
  /** The run's base, where the repository's own rules are read from. */
  base: Snapshot;
  attachments: Attachment[];
}

/** What an analyser found without a model. */
export interface Analysis {
  findings: FindingDraft[];
  metrics: ReviewMetrics;
  details: ReviewDetails;
  /** What a reader must know about the result, such as a report that matched no file. */
  warnings: string[];
  /** The changed files that a coverage report measures. */
  measuredFiles?: string[];
  /** The tools that ran, according to the attached SARIF reports. */
  attachedTools?: string[];
  /** What running the code left out, as recommendations. */
  blindSpots?: string[];
  /** A sentence on the tests that ran. */
  whatRan?: string;
}

/** An analyser failed after others had ended. What those found still stands. */
export class PartialAnalysisError extends FixpointError {
  readonly analysis: Analysis;

  constructor(analysis: Analysis, cause: unknown) {
    super('unavailable', messageOf(cause), { cause });
    this.analysis = analysis;
  }
}
