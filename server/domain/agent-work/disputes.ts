import type { FindingDraft } from '@/server/domain/findings/finding';

/** What an agent said of a finding that it was sent back to, and left as it was. */
export interface Dispute {
  identity: string;
  /** The finding's code, and the work, at the time. */
  evidence: string | null;
  commit: string;
  text: string;
}

/** The verifier's answer to a dispute. */
export interface Hearing {
  identity: string;
  title: string;
  /** Whether the finding should still block, in the verifier's view. */
  isUpheld: boolean;
  /** What a rule or a tool computed stays, whatever the verifier thinks. */
  isWithdrawn: boolean;
  reason: string;
}

/** A dispute lasts while the finding's code does. A failing test is worth another try after any edit. */
export function disputeOf(
  disputes: Dispute[],
  { identity, evidence, origin }: FindingDraft & { identity: string },
  commit: string,
): Dispute | undefined {
  const isLasting = origin.kind !== 'proof' || origin.rule === 'rejected-fix';
  return disputes.findLast(
    (dispute) =>
      dispute.identity === identity &&
      (isLasting ? dispute.evidence === evidence : dispute.commit === commit),
  );
}
