import type { FindingDraft, LineRange } from '@/server/domain/findings/finding';
import type { Verdict } from '@/server/domain/runs/proof';

/** One place where a rule's fault is, or may be. */
export interface Fault {
  path: string;
  lines: LineRange;
  /** What matched, without white space. It is compared, never shown. */
  code: string;
  /** Found only by the broader search that is used to judge fixes. */
  disguised: boolean;
}

export interface RecheckTask {
  id: string;
  finding: FindingDraft;
}

export interface Judgement {
  verdict: Verdict;
  reason: string;
}
