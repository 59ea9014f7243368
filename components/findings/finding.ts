import type { Outputs } from '@/components/api/trpc';
import { NOT_LOOKED_AT } from '@/server/domain/findings/finding';

type Detail = Outputs['runs']['get'];

export type Finding = Omit<Detail['findings'][number], 'extra'>;
export type FindingTask = Pick<Detail['tasks'][number], 'id' | 'key' | 'status' | 'findingId'>;
export type TopicBrief = Detail['topic'];

/** Why the branch's latest run did not look at a finding that still stands, or null if it did. */
export function whyCarried(finding: Finding, topic: TopicBrief): string | null {
  const stands = !finding.superseded && finding.status !== 'resolved';
  if (!stands || finding.runId === topic.runId) return null;
  return finding.carried?.reason ?? NOT_LOOKED_AT;
}
