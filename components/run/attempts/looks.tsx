import {
  CircleAlert,
  CircleCheck,
  CircleHelp,
  CircleMinus,
  CircleX,
  ShieldCheck,
} from 'lucide-react';
import type { ReactElement } from 'react';
import type { Attempt } from '@/components/run/run-detail';
import { LookBadge, type Look } from '@/components/status/badges';
import type { AttemptOutcome, GateStatus, Proof, Verdict } from '@/server/domain/runs/proof';
import type { TestStatus } from '@/server/domain/runs/test-results';

const OUTCOMES: Record<AttemptOutcome, Look> = {
  accepted: { tone: 'success', icon: CircleCheck, label: 'Accepted' },
  rejected: { tone: 'danger', icon: CircleX, label: 'Rejected' },
  error: { tone: 'danger', icon: CircleAlert, label: 'Error' },
};

const UNJUDGED: Look = { tone: 'neutral', icon: CircleHelp, label: 'Not verified' };

export function OutcomeBadge({ outcome }: { outcome: AttemptOutcome | null }): ReactElement {
  return <LookBadge look={outcome ? OUTCOMES[outcome] : UNJUDGED} />;
}

const PARTLY: Look = { tone: 'warning', icon: CircleCheck, label: 'Partly accepted' };

/** An attempt that failed as a whole may still hold the patch that was kept. */
export function AttemptBadge({
  outcome,
  groups,
}: Pick<Attempt, 'outcome' | 'groups'>): ReactElement {
  const isPartly = outcome === 'rejected' && groups.some((group) => group.outcome === 'accepted');
  return isPartly ? <LookBadge look={PARTLY} /> : <OutcomeBadge outcome={outcome} />;
}

const LEVELS: Record<Proof['level'], Look> = {
  proven: { tone: 'success', icon: ShieldCheck, label: 'Proven' },
  checked: { tone: 'accent', icon: CircleCheck, label: 'Checked' },
  rejected: OUTCOMES.rejected,
};

export function ProofLevelBadge({ level }: { level: Proof['level'] }): ReactElement {
  return <LookBadge look={LEVELS[level]} />;
}

export const GATE_LOOKS: Record<GateStatus, Required<Look>> = {
  passed: { tone: 'success', icon: CircleCheck, label: 'Passed' },
  failed: { tone: 'danger', icon: CircleX, label: 'Failed' },
  not_run: { tone: 'neutral', icon: CircleMinus, label: 'Not run' },
};

export const TEST_LOOKS: Record<TestStatus | 'not_run', Required<Look>> = {
  ...GATE_LOOKS,
  skipped: { tone: 'neutral', icon: CircleMinus, label: 'Skipped' },
};

export const VERDICT_LOOKS: Record<Verdict, Required<Look>> = {
  resolved: { tone: 'success', icon: CircleCheck, label: 'Resolved' },
  not_resolved: { tone: 'danger', icon: CircleX, label: 'Not resolved' },
  cannot_tell: { tone: 'warning', icon: CircleHelp, label: 'Cannot tell' },
};
