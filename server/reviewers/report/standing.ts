import { blocks } from '@/server/domain/findings/eligibility';
import { locationOf, type TrackedFinding } from '@/server/domain/findings/finding';
import { reaches } from '@/server/domain/findings/priority';
import type { Config } from '@/server/domain/settings/config';

/** A review's findings, sorted by what they ask of the reader. Each is in one list. */
export interface Standing {
  blocking: TrackedFinding[];
  advisory: TrackedFinding[];
  /** Below `severity_threshold`. */
  folded: TrackedFinding[];
  dismissed: TrackedFinding[];
  filtered: TrackedFinding[];
}

function standingOf(finding: TrackedFinding, config: Config): keyof Standing {
  if (finding.filter) return 'filtered';
  if (finding.dismissal !== null) return 'dismissed';
  if (blocks(finding, config)) return 'blocking';
  return reaches(finding.priority, config.severity_threshold) ? 'advisory' : 'folded';
}

export function sortByStanding(findings: TrackedFinding[], config: Config): Standing {
  const standing: Standing = {
    blocking: [],
    advisory: [],
    folded: [],
    dismissed: [],
    filtered: [],
  };
  for (const finding of findings) standing[standingOf(finding, config)].push(finding);
  return standing;
}

export function titleAndPlace(finding: TrackedFinding): string {
  const place = locationOf(finding);
  return place ? `${finding.title} (\`${place}\`)` : finding.title;
}

export function listed(items: string[]): string {
  return new Intl.ListFormat('en-GB').format(items);
}
