import { count } from '@/server/domain/words';
import { ReportError } from '@/server/formats/report-text';
import { forEachLine, recordLine, type Coverage } from './coverage';

const BLOCK = /^(.+):(\d{1,9})\.\d+,(\d{1,9})\.\d+\s+(\d+)\s+(\d+)$/;
const LONGEST_BLOCK = 100_000;
const MAX_LINES = 20_000_000;

/** Profiles joined end to end are read as one. */
export function readGoProfile(text: string): Coverage {
  const coverage: Coverage = new Map();
  let total = 0;
  forEachLine(text, (line, at) => {
    if (line === '' || line.startsWith('mode:')) return;
    const [, path, start, end, statements, hits] = BLOCK.exec(line) ?? [];
    const length = Number(end) - Number(start) + 1;
    if (!path || length < 1 || length > LONGEST_BLOCK) {
      throw new ReportError(`line ${at} is not a block of a Go profile`);
    }
    total += length;
    if (total > MAX_LINES) throw new ReportError(`it spans over ${count(MAX_LINES, 'line')}`);
    if (Number(statements) === 0) return;
    for (let number = Number(start); number <= Number(end); number += 1) {
      recordLine(coverage, path, number, Number(hits) > 0);
    }
  });
  return coverage;
}
