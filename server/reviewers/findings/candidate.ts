import type { FindingDraft, FindingFilter } from '@/server/domain/findings/finding';
import { maskSecrets } from '@/server/formats/secrets';

/** A finding on its way through grounding, merging and verification. */
export interface Candidate extends FindingDraft {
  filter: FindingFilter | null;
}

export function draftOf(finding: FindingDraft): FindingDraft {
  const { reviewType, category, priority, confidence, file, lines, origin } = finding;
  const { title, description, suggestion, evidence, traces } = finding;
  const text = { title, description, suggestion, evidence };
  const filing = { reviewType, category, priority, confidence, file, lines };
  const shown = finding.demonstration && { demonstration: finding.demonstration };
  return { ...filing, ...text, traces, origin, ...shown };
}

type Wording = Pick<FindingDraft, 'title' | 'description' | 'suggestion' | 'evidence'>;

export async function masked<Finding extends Wording>(finding: Finding): Promise<Finding> {
  return {
    ...finding,
    title: await maskSecrets(finding.title),
    description: await maskSecrets(finding.description),
    suggestion: await maskSecrets(finding.suggestion),
    evidence: finding.evidence && (await maskSecrets(finding.evidence)),
  };
}
