import type { Outputs } from '@/components/api/trpc';
import type { TestedLines } from '@/components/diff/test-mark';
import type { FindingTask, TopicBrief } from '@/components/findings/finding';
import type { FileOutcome } from '@/server/domain/reviews/change';

export type ShownDiff = Outputs['browse']['diff'];
export type ShownFile = Extract<ShownDiff, { kind: 'available' }>['files'][number];

/** What a run reviewed, as one review or a whole branch shows it. */
export interface Change {
  runId: string;
  topic: TopicBrief;
  tasks: FindingTask[];
  files: FileOutcome[];
  tested?: TestedLines;
}

/** Options for a query on a commit, whose answer never changes. */
export const UNCHANGING = { staleTime: 'static' } as const;

export function fileAnchor(path: string): string {
  return `file-${encodeURIComponent(path)}`;
}
