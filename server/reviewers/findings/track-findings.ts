import {
  locationOf,
  originName,
  type FindingDraft,
  type KnownFinding,
  type Lifecycle,
  type TrackedFinding,
} from '@/server/domain/findings/finding';
import { sha256 } from '@/server/platform/hash';
import type { Candidate } from './candidate';
import type { FollowedFinding } from './follow-history';
import { kindOf, matchHistory, subjectOf } from './match-history';
import type { Cluster } from './merge-duplicates';

const IDENTITY_LENGTH = 16;

export interface TrackedCluster {
  lead: TrackedFinding;
  duplicates: TrackedFinding[];
}

function lifecycleOf(finding: Candidate, known: KnownFinding | undefined): Lifecycle {
  if (!known || (known.status === 'filtered' && !finding.filter)) return 'new';
  return known.status === 'resolved' ? 'regressed' : 'ongoing';
}

function identityMaker(history: KnownFinding[]): (finding: FindingDraft) => string {
  const taken = new Set(history.map((known) => known.identity));
  const repeats = new Map<string, number>();
  return (finding) => {
    const seed = JSON.stringify([
      kindOf(finding),
      finding.category,
      finding.file,
      subjectOf(finding),
    ]);
    for (let repeat = repeats.get(seed) ?? 0; ; repeat += 1) {
      const identity = sha256(`${seed}${repeat}`).slice(0, IDENTITY_LENGTH);
      if (taken.has(identity)) continue;
      repeats.set(seed, repeat + 1);
      return identity;
    }
  };
}

/** Only a grounded lead may continue a finding that a person saw. The rest continue their own. */
function matchAll(clusters: Cluster[], history: FollowedFinding[]): Map<Candidate, KnownFinding> {
  const grounded = clusters.filter(({ lead }) => !lead.filter);
  const faults = grounded.map(({ lead, duplicates }) => [lead, ...duplicates]);
  const ofLeads = matchHistory(faults, history);
  const taken = new Set(ofLeads);
  const rest = clusters.flatMap(({ lead, duplicates }) => (lead.filter ? [lead] : duplicates));
  const ofRest = matchHistory(
    rest.map((finding) => [finding]),
    history.filter((known) => known.status === 'filtered' && !taken.has(known)),
  );
  const knowns = [...ofLeads, ...ofRest];
  const matches = new Map<Candidate, KnownFinding>();
  [...grounded.map(({ lead }) => lead), ...rest].forEach((finding, index) => {
    const known = knowns[index];
    if (known) matches.set(finding, known);
  });
  return matches;
}

/** Gives each finding its identity: that of the earlier finding it continues, or a new one. */
export function trackFindings(clusters: Cluster[], history: FollowedFinding[]): TrackedCluster[] {
  const matches = matchAll(clusters, history);
  const newIdentity = identityMaker(history);

  function track(finding: Candidate, reports: Candidate[]): TrackedFinding {
    const known = matches.get(finding);
    return {
      ...finding,
      identity: known?.identity ?? newIdentity(finding),
      lifecycle: lifecycleOf(finding, known),
      raisedBy: [...new Set(reports.map(({ origin }) => originName(origin)))],
      dismissal: known?.status === 'dismissed' ? (known.statusReason ?? 'Dismissed earlier') : null,
    };
  }

  return clusters.map((cluster) => {
    const lead = track(cluster.lead, [cluster.lead, ...cluster.duplicates]);
    const place = locationOf(lead) ?? 'the same traces';
    const reason = `The same fault as “${lead.title}” (${place}), from ${originName(lead.origin)}.`;
    const filter = { kind: 'duplicate', reason, ofIdentity: lead.identity } as const;
    const duplicates = cluster.duplicates.map((finding) => {
      return { ...track(finding, [finding]), lifecycle: lead.lifecycle, filter };
    });
    return { lead, duplicates };
  });
}
