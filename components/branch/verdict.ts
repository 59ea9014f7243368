import { CircleCheck, CircleDashed, CircleSlash, LoaderCircle, OctagonX } from 'lucide-react';
import type { Look } from '@/components/status/badges';
import { describeCounts, type TopicVerdict } from '@/server/domain/findings/verdict';

const LOOKS: Record<TopicVerdict['kind'], Required<Look>> = {
  blocked: { tone: 'danger', icon: OctagonX, label: 'Blocked' },
  reviewing: { tone: 'accent', icon: LoaderCircle, label: 'Being reviewed' },
  unreviewed: { tone: 'warning', icon: CircleDashed, label: 'Not fully reviewed' },
  green: { tone: 'success', icon: CircleCheck, label: 'Nothing blocks' },
};

/** A branch looks green only if all of it was reviewed, nothing blocks, and nothing was let through. */
export function verdictLook(verdict: TopicVerdict, hasMoved = false): Required<Look> {
  const { kind, blocking, reviewWaived } = verdict;
  const waived = describeCounts(verdict.waived);
  const waivers = [waived && `${waived} waived`, reviewWaived && 'a failed review waived'].filter(
    Boolean,
  );
  const headline =
    kind === 'blocked' ? `Blocked by ${describeCounts(blocking)}` : LOOKS[kind].label;
  const label = [headline, ...waivers].join(' · ');
  if (kind === 'green' && hasMoved)
    return { ...LOOKS.unreviewed, label: `${label} · new commits not reviewed` };
  const isOnSomeonesWord = kind === 'green' && waivers.length > 0;
  return isOnSomeonesWord
    ? { tone: 'warning', icon: CircleSlash, label }
    : { ...LOOKS[kind], label };
}
