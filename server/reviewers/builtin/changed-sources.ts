import { setImmediate as nextTurn } from 'node:timers/promises';
import { openSource, type CodeFile } from '@/server/code/code-file';
import type { FindingDraft, LineRange } from '@/server/domain/findings/finding';
import { addedLines, type ChangedFile } from '@/server/domain/reviews/change';
import type { AnalysisInput } from '@/server/reviewers/analysis';

export interface ChangedSource {
  source: CodeFile;
  /** The lines that the change wrote. */
  added: Set<number>;
  /** The lines after which the change took something out of an indented block. */
  cuts: Set<number>;
}

function cutsOf({ hunks }: ChangedFile): Set<number> {
  const cuts = new Set<number>();
  for (const { newStart, lines } of hunks) {
    let previous = newStart - 1;
    for (const [index, line] of lines.entries()) {
      if (!line.startsWith('-')) previous += 1;
      else if (/^-\s+\S/.test(line) && !lines[index - 1]?.startsWith('-')) cuts.add(previous);
    }
  }
  return cuts;
}

/** The text files whose lines changed and that still exist. */
export async function changedSources({ files, head }: AnalysisInput): Promise<ChangedSource[]> {
  const written = files.filter((file) => file.content === 'text' && file.hunks.length > 0);
  const sources = await Promise.all(written.map((file) => openSource(head, file.path)));
  return written.flatMap((file, index) => {
    const source = sources[index];
    return source ? [{ source, added: addedLines(file), cuts: cutsOf(file) }] : [];
  });
}

export function touches(added: Set<number>, [first, last]: LineRange): boolean {
  if (last - first > added.size) return [...added].some((line) => line >= first && line <= last);
  for (let line = first; line <= last; line += 1) if (added.has(line)) return true;
  return false;
}

/** Gives the event loop a turn between files, so a large change cannot stall the server. */
export async function findInEach(
  sources: ChangedSource[],
  signal: AbortSignal,
  find: (changed: ChangedSource) => Promise<FindingDraft[]>,
): Promise<FindingDraft[]> {
  const findings: FindingDraft[][] = [];
  for (const changed of sources) {
    await nextTurn();
    signal.throwIfAborted();
    const found = await find(changed);
    findings.push(found.sort((a, b) => (a.lines?.[0] ?? 0) - (b.lines?.[0] ?? 0)));
  }
  return findings.flat();
}
