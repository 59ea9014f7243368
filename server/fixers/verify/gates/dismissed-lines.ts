import { lineEdits, moveRange, touches } from '@/server/code/line-edits';
import { locationOf, type FindingDraft } from '@/server/domain/findings/finding';
import type { Snapshot } from '@/server/git/files/snapshot';
import { tasksOn, type Examined } from './examine';

/** A person has decided that this code stays. `reviewed` holds the files that the lines refer to. */
export async function dismissedLinesChanged(
  patch: Examined,
  { dismissed, reviewed }: { dismissed: FindingDraft[]; reviewed: Snapshot },
): Promise<string[]> {
  const problems: string[] = [];
  for (const { file, lines: cited, title } of dismissed) {
    const changed = patch.files.find(({ from }) => from === file);
    if (!changed || changed.before === null || cited === null) continue;
    const original = (await reviewed.read(changed.from)) ?? changed.before;
    const lines = moveRange(lineEdits(original, changed.before), cited);
    // Where an approved task cites the same lines, it could not be fixed otherwise.
    const isShared = tasksOn(patch, changed.from).some(
      ({ finding }) =>
        finding.lines && finding.lines[0] <= lines[1] && lines[0] <= finding.lines[1],
    );
    const edits = lineEdits(changed.before, changed.after ?? '');
    if (isShared || !edits.some((edit) => touches(edit, lines))) continue;
    problems.push(
      `It changes ${locationOf({ file, lines })}, where a person dismissed the finding "${title}". Leave those lines as they are.`,
    );
  }
  return problems;
}
