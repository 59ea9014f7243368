import type { OpenChange } from './open-change';

const PROSE = /\.(md|markdown|rst|adoc|txt)$|(^|\/)(README|CHANGELOG|LICEN[CS]E|NOTICE|AUTHORS)$/i;
/** Text that programs or agents obey. */
const OBEYED =
  /(^|\/)((requirements|constraints)[^/]*\.txt|CMakeLists\.txt|robots\.txt|(CLAUDE|AGENTS|REVIEW|SKILL)\.md)$|(^|\/)(\.claude|requirements|prompts)\//i;

export function isProse(path: string): boolean {
  return PROSE.test(path) && !OBEYED.test(path);
}

export function isProseAlone({ files }: OpenChange): boolean {
  return (
    files.length > 0 &&
    files.every(({ path, oldPath }) => isProse(path) && isProse(oldPath ?? path))
  );
}
