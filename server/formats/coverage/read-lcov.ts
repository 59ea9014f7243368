import { ReportError } from '@/server/formats/report-text';
import { forEachLine, numberIn, recordLine, type Coverage } from './coverage';

const HITS = /^DA:([^,]*),([^,]*)/;

export function readLcov(text: string): Coverage {
  const coverage: Coverage = new Map();
  let path: string | null = null;
  forEachLine(text, (line, at) => {
    if (line.startsWith('SF:')) path = line.slice('SF:'.length).trim();
    if (line === 'end_of_record') path = null;
    if (!line.startsWith('DA:')) return;
    if (path === null) throw new ReportError(`line ${at} has no SF: line before it`);
    const [, number, hits] = HITS.exec(line) ?? [];
    const where = (): string => `a value on line ${at}`;
    // A negative count is a counter that overflowed.
    recordLine(coverage, path, numberIn(number, where), numberIn(hits, where) !== 0);
  });
  if (path !== null) throw new ReportError('it is cut off before its last end_of_record');
  return coverage;
}
