import type { GroupResult, Patch } from '@/server/fixers/fix-job';
import { REWRITES } from '@/server/fixers/propose/rewrite-fixer';

/** Less object ids and line numbers, which shift when other fixes are accepted around it. */
function essenceOf(patch: Patch): string {
  return Buffer.from(patch)
    .toString('latin1')
    .replace(/^(index |@@ ).*$/gm, '');
}

function isRepeat(group: GroupResult, other: GroupResult): boolean {
  return (
    other.outcome === 'rejected' &&
    other.taskIds.join() === group.taskIds.join() &&
    essenceOf(other.patch) === essenceOf(group.patch)
  );
}

function deadEnd(
  group: GroupResult,
  earlier: GroupResult[][],
  hasProgress: boolean,
): string | null {
  if (group.outcome === 'error') return group.fixer === REWRITES ? group.error : null;
  // A fix that was just accepted may be all that this patch was waiting for.
  if (hasProgress) return null;
  const tasks = group.taskIds.join(', ');
  const seenIn = earlier.findLastIndex((groups) => groups.some((other) => isRepeat(group, other)));
  if (seenIn === -1) return null;
  if (group.patch.length === 0) return `The fixer changed nothing for ${tasks}, again.`;
  return seenIn === earlier.length - 1
    ? `The fixer repeated its rejected patch for ${tasks}.`
    : `The fixer is oscillating: it went back to a patch already rejected for ${tasks}.`;
}

/** Why another attempt would be pointless: every group that is still open is at a dead end. */
export function whyStalled(groups: GroupResult[], earlier: GroupResult[][]): string | null {
  const open = groups.filter(({ outcome }) => outcome !== 'accepted');
  const reasons = open.map((group) => deadEnd(group, earlier, open.length < groups.length));
  return reasons.length > 0 && !reasons.includes(null) ? reasons.join(' ') : null;
}
