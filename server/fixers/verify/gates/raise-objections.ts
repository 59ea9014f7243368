import { originName } from '@/server/domain/findings/finding';
import type { Hunk } from '@/server/domain/reviews/change';
import { withLeave, type Leave, type Objection } from '@/server/domain/runs/objections';
import { bounded } from '@/server/domain/words';
import type { Examined } from './examine';

/** An objection as a rule raises it. `quote` is code or a name by which its lines are found. */
export interface Doubt extends Pick<Objection, 'kind' | 'summary'> {
  file: string;
  quote?: string;
}

const LONGEST_EXCERPT = 6000;

function linesBehind({ files }: Examined, { file, quote }: Doubt): string {
  const changed = files.find(({ from, path }) => from === file || path === file);
  const all = changed?.hunks ?? [];
  const parts = (quote ?? '').split('\n').map((line) => line.trim());
  const isCited = ({ lines }: Hunk): boolean =>
    lines.some((line) => parts.some((part) => part.length > 3 && line.includes(part)));
  const hunks = all.some(isCited) ? all.filter(isCited) : all;
  const text = hunks.flatMap(({ oldStart, newStart, lines }) => [
    `@@ -${oldStart} +${newStart} @@`,
    ...lines,
  ]);
  return bounded(text.join('\n'), LONGEST_EXCERPT);
}

/** The patch as it looks when only one voice is heard, or none. */
function heard(patch: Examined, leave: Leave | null): Examined {
  const tasks = patch.tasks.map((task) => {
    const isHeard = leave?.how === 'rule' && originName(task.finding.origin) === leave.by;
    return isHeard ? task : { ...task, finding: { ...task.finding, suggestion: '' } };
  });
  return { ...patch, tasks, guidance: leave?.how === 'guidance' ? patch.guidance : null };
}

function voicesOf({ tasks, guidance, allowances = [] }: Examined): Leave[] {
  const by = allowances.find(({ how }) => how === 'guidance')?.by ?? 'the approver';
  const rules = tasks.flatMap(({ finding: { origin } }) =>
    origin.kind === 'rule' ? origin.rule : [],
  );
  return [
    ...(guidance ? [{ how: 'guidance' as const, by }] : []),
    ...[...new Set(rules)].map((rule) => ({ how: 'rule' as const, by: rule })),
  ];
}

/**
 * Everything that `find` doubts in a patch, each with whoever allowed it. `find` passes over what
 * was asked for in words, so a doubt that goes away once a voice is heard was allowed by that voice.
 */
export async function raiseObjections(
  patch: Examined,
  find: (patch: Examined) => Promise<Doubt[]>,
): Promise<Objection[]> {
  const doubts = await find(heard(patch, null));
  if (doubts.length === 0) return [];
  const hearings = await Promise.all(
    voicesOf(patch).map(async (leave) => ({ leave, left: await find(heard(patch, leave)) })),
  );
  const objectionOf = (doubt: Doubt, allowed?: Leave): Objection => {
    const { kind, file, summary } = doubt;
    const lines = linesBehind(patch, doubt);
    const objection = { kind, file, summary, lines, ...(allowed && { allowed }) };
    return withLeave(objection, patch.allowances ?? []);
  };
  const lacks = (list: Doubt[], doubt: Doubt): boolean =>
    !list.some(({ summary }) => summary === doubt.summary);
  // Leave for one thing can uncover another: a file that may be renamed may not lose its tests.
  const uncovered = hearings.flatMap(({ left }) => left.filter((doubt) => lacks(doubts, doubt)));
  return [
    ...doubts.map((doubt) =>
      objectionOf(doubt, hearings.find(({ left }) => lacks(left, doubt))?.leave),
    ),
    ...uncovered.map((doubt) => objectionOf(doubt)),
  ];
}
