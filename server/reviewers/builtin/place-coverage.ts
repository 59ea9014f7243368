import { posix } from 'node:path';
import type { CodeFile } from '@/server/code/code-file';
import type { Attachment } from '@/server/domain/reviews/attachment';
import { count } from '@/server/domain/words';
import { recordLine, type Coverage, type LineCoverage } from '@/server/formats/coverage/coverage';
import { readCoverage } from '@/server/formats/coverage/read-coverage';
import { textIn } from '@/server/formats/packed-report';
import { matchPaths } from '@/server/reviewers/findings/match-paths';
import type { ChangedSource } from './changed-sources';

const PATHS_SHOWN = 5;

function listed(paths: string[]): string {
  const more = paths.length - PATHS_SHOWN;
  return paths.slice(0, PATHS_SHOWN).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** The reports as one, under the repository's paths. A line is covered if any report says so. */
export function placeCoverage(
  reports: Attachment[],
  files: { keys(): Iterable<string> },
): { coverage: Coverage; warnings: string[] } {
  const coverage: Coverage = new Map();
  const warnings: string[] = [];
  for (const file of reports) {
    const { name } = file;
    const report = readCoverage(name, textIn(file));
    const paths = matchPaths([...report.keys()], files.keys());
    for (const [reported, path] of paths) {
      const lines = report.get(reported) ?? new Map<number, boolean>();
      if (!coverage.has(path)) coverage.set(path, lines);
      else for (const [line, ran] of lines) recordLine(coverage, path, line, ran);
    }
    if (paths.size === 0) {
      warnings.push(
        `The coverage report ${name} matches no file in this repository, so it was not used. ` +
          `It covers ${listed([...report.keys()])}.`,
      );
    }
  }
  return { coverage, warnings };
}

/** A report that measures lines past a file's end was made from another version of it. */
export function isStale(source: CodeFile, lines: LineCoverage): boolean {
  return [...lines.keys()].some((line) => line > source.lines.length);
}

/** Changed code that the reports say nothing reliable about must not pass for covered. */
export function coverageWarnings(
  changed: ChangedSource[],
  coverage: Coverage,
  extensions: Set<string>,
): string[] {
  const stale: string[] = [];
  const absent: string[] = [];
  for (const { source } of changed) {
    const lines = coverage.get(source.path);
    if (lines && isStale(source, lines)) stale.push(source.path);
    if (!lines && extensions.has(posix.extname(source.path))) absent.push(source.path);
  }
  const warnings: string[] = [];
  if (stale.length > 0) {
    warnings.push(
      `The coverage of ${listed(stale)} was not used: it has lines that this commit does not. ` +
        'Make the report again from the reviewed commit.',
    );
  }
  if (absent.length > 0) {
    warnings.push(
      `Coverage is unknown for ${count(absent.length, 'changed file')} that no report ` +
        `measures: ${listed(absent)}.`,
    );
  }
  return warnings;
}
