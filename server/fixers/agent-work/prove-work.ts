import type { WorkContext } from '@/server/agents/work-context';
import type { Observed, ReviewSoFar } from '@/server/domain/agent-work/observed';
import type { WorkResult } from '@/server/domain/agent-work/work-brief';
import { pick } from '@/server/domain/collections';
import { messageOf } from '@/server/domain/errors';
import type { KnownFinding, ProofOrigin, TrackedFinding } from '@/server/domain/findings/finding';
import { maskStrings } from '@/server/fixers/safe-text';
import type { CheckRun } from '@/server/workspace/checks';
import { followFault } from './follow-faults';
import { judgeClaimedFix, type JudgedFix } from './judge-claimed-fix';
import type { Look, Work } from './look-at-work';
import { toFinding, type Fault } from './proof-finding';

export type ProvenWork = Observed & Omit<WorkResult, 'hearings'>;

interface Now {
  head: string;
  after: CheckRun | null;
  /** Where the agent's current piece of work began. Null in any other review. */
  since: string | null;
  /** What this review has raised. */
  found: TrackedFinding[];
  /** Whether this review looked for the very fault again, so that its silence ends it. */
  wasSought: (origin: ProofOrigin) => boolean;
}

/** Accounts for the findings that gates raised in earlier runs of the topic. */
export async function accountForFaults(
  context: WorkContext,
  earlier: KnownFinding[],
  now: Now,
): Promise<Omit<Observed, 'failure'>> {
  const identities = new Set(earlier.map(({ identity }) => identity));
  const findings = now.found.map((finding): TrackedFinding => {
    return identities.has(finding.identity) ? { ...finding, lifecycle: 'ongoing' } : finding;
  });
  const observed: Omit<Observed, 'failure'> = { findings, resolved: [], carried: new Map() };
  for (const known of earlier) {
    const { identity, origin, file, lines, evidence, base } = known;
    if (origin.kind !== 'proof' || findings.some((one) => one.identity === identity)) continue;
    const isPast = now.since !== null && origin.since !== now.since;
    // A dismissal was for one piece of work, and is of no more use once that is over.
    const isOver = now.wasSought(origin) || (known.status === 'dismissed' && isPast);
    const fate = isOver ? null : await followFault(context, { known, origin }, now);
    if (fate?.kind === 'unseen') {
      const { reason } = fate;
      observed.carried.set(identity, { file, lines, evidence, base, commit: known.commit, reason });
    } else if (fate?.kind === 'stands') {
      const tracking = { identity, raisedBy: [origin.rule], filter: null, dismissal: null };
      const words = pick(known, ['title', 'description', 'suggestion', 'traces']);
      const filing = pick(known, ['reviewType', 'category', 'priority', 'confidence']);
      findings.push({
        ...filing,
        ...words,
        file,
        lines,
        evidence,
        origin,
        ...tracking,
        lifecycle: 'ongoing',
      });
    } else observed.resolved.push(identity);
  }
  return observed;
}

function blocksIn(
  { findings, carried }: Omit<Observed, 'failure'>,
  earlier: KnownFinding[],
): boolean {
  const identities = [...findings.map(({ identity }) => identity), ...carried.keys()];
  return identities.some(
    (identity) =>
      (earlier.find((known) => known.identity === identity)?.status ?? 'open') === 'open',
  );
}

/** Brings the gates' look at an agent's work together with its review, and judges the fixes it claims. */
export async function proveWork(
  context: WorkContext,
  { work, look }: { work: Work; look: Look },
  review: ReviewSoFar,
): Promise<ProvenWork> {
  const { brief, head, stopAt } = work;
  const { since, after } = look;
  const account = async (
    faults: Fault[],
    fixStart?: string,
  ): Promise<Omit<Observed, 'failure'>> => {
    const found = await maskStrings(
      context.env,
      faults.map((fault) => toFinding(fault, context.config)),
    );
    const wasSought = (origin: ProofOrigin): boolean =>
      origin.rule === 'rejected-fix'
        ? origin.since === fixStart
        : origin.since === since && (after !== null || !origin.check);
    return accountForFaults(context, review.observedEarlier, {
      head,
      since,
      after,
      found,
      wasSought,
    });
  };
  const first = await account(look.faults, brief.fix?.start);
  const isBlocked = review.isBlocked || blocksIn(first, review.observedEarlier);
  const standing = new Set([
    ...review.standing,
    ...first.findings.map(({ identity }) => identity),
    ...first.carried.keys(),
  ]);

  let failure = look.shortfall;
  let fixed: JudgedFix | null = null;
  if (brief.fix) {
    const { fix, request } = brief;
    const tasks = fix.tasks.filter(({ identity }) => !standing.has(identity));
    const claim = {
      fix,
      tasks,
      since,
      head,
      request,
      isBlocked,
      stopAt,
      mayRunChecks: after !== null,
    };
    try {
      fixed = await judgeClaimedFix(context, claim);
    } catch (error) {
      context.signal.throwIfAborted();
      failure = `The agent's fix could not be judged. ${messageOf(error)}`;
    }
  }
  const isSaid = ({ file }: Fault): boolean =>
    look.faults.some((fault) => fault.origin.rule === 'weakened-test' && fault.file === file);
  const faults = [...look.faults, ...(fixed?.faults.filter((fault) => !isSaid(fault)) ?? [])];
  const isUnjudged = failure !== look.shortfall;
  const observed = await account(faults, isUnjudged ? undefined : brief.fix?.start);

  // What blocks is worth the agent's time now. Otherwise work that was not checked has not passed.
  const blocks = review.isBlocked || blocksIn(observed, review.observedEarlier);
  const notices = [
    ...(blocks && failure ? [failure] : []),
    ...look.notices,
    ...(fixed?.notices ?? []),
  ];
  const said = { gates: look.gates, notices, failure: blocks ? null : failure };
  return { ...observed, ...(await maskStrings(context.env, said)), fixProof: fixed?.proof ?? null };
}
