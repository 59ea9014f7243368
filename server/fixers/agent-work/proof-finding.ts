import { blockingPriority } from '@/server/domain/findings/eligibility';
import type { FindingDraft, ProofOrigin, TrackedFinding } from '@/server/domain/findings/finding';
import type { Gate } from '@/server/domain/runs/proof';
import type { Config } from '@/server/domain/settings/config';
import { sha256 } from '@/server/platform/hash';

/** What a gate holds against an agent's work. */
export interface Fault extends Pick<FindingDraft, 'file' | 'title' | 'description' | 'suggestion'> {
  origin: Omit<ProofOrigin, 'kind'>;
  /** Tells it from the others of its rule and file. */
  key?: string;
  line?: number;
}

/** What one look at the work came to. */
export interface Observation {
  gates: Gate[];
  faults: Fault[];
  notices: string[];
}

const FILED_UNDER: Record<ProofOrigin['rule'], Pick<FindingDraft, 'reviewType' | 'category'>> = {
  'syntax-error': { reviewType: 'value', category: 'business_logic_error' },
  'broken-test': { reviewType: 'value', category: 'business_logic_error' },
  'failing-check': { reviewType: 'value', category: 'business_logic_error' },
  'weakened-test': { reviewType: 'test', category: 'test_smell' },
  'rejected-fix': { reviewType: 'value', category: 'maintainability' },
};

const IDENTITY_LENGTH = 16;

/** It holds the start of the work, so that dismissing one broken test does not excuse the next break. */
function identityOf({ origin: { since, rule, check }, file, key }: Fault): string {
  return sha256(JSON.stringify([since, rule, check, file, key])).slice(0, IDENTITY_LENGTH);
}

export function toFinding(fault: Fault, config: Config): TrackedFinding {
  const { origin, file, line, title, description, suggestion } = fault;
  return {
    ...FILED_UNDER[origin.rule],
    priority: blockingPriority(config),
    confidence: 100,
    file,
    lines: line ? [line, line] : null,
    title,
    description,
    suggestion,
    evidence: null,
    traces: [],
    origin: { kind: 'proof', ...origin },
    identity: identityOf(fault),
    lifecycle: 'new',
    raisedBy: [origin.rule],
    filter: null,
    dismissal: null,
  };
}

/** Output in a description, which is Markdown. */
export function quotedOutput(text: string): string {
  return text.trim() === '' ? '' : `\n\n${text.trim().replace(/^/gm, '    ')}`;
}
