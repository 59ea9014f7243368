import { lineEdits, linesOf } from '@/server/code/line-edits';
import { isTestPath } from '@/server/code/tests/test-paths';
import { tasksOn, type Examined, type PatchedFile } from '@/server/fixers/verify/gates/examine';
import type { Doubt } from '@/server/fixers/verify/gates/raise-objections';
import { asksFor } from '@/server/fixers/verify/gates/requests';
import { codeLines, isProse, newMatches } from './occurrences';

const SUPPRESSIONS = [
  /\b(es|ox|ts|style)lint[-:]disable[\w-]*/,
  /\/\*\s*eslint\s+[\w/@-]+\s*:\s*["']?(off|0)/,
  /@ts-(ignore|nocheck|expect-error)/,
  /\b(biome|deno-lint|ast-grep|fixpoint|secretlint)[-: ]+(ignore|disable)/,
  /\b(istanbul|[cv]8|node:coverage) (ignore|disable)/,
  /(#|\/\/)\s*(noqa|nosec|nosem(grep)?|nolint|nosonar|lint:ignore|lgtm|codeql\[|skipcq)/,
  /\b(type|pyright|mypy):\s*ignore|\b(pylint|rubocop):\s*(disable|skip-file)|\b(ruff|flake8):\s*noqa/,
  /\bpragma:?\s*(no cover|allowlist|warning disable)|gitleaks:allow|shellcheck disable/,
  /@Suppress(Warnings)?\(|#!?\[allow\(/,
  /@generated\b|Code generated .* DO NOT EDIT|\/\/\s*(go:build|\+build) ignore/,
];
const SUPPRESSION = new RegExp(SUPPRESSIONS.map(({ source }) => source).join('|'), 'gi');
const ASKS_TO_SUPPRESS =
  /\b(suppress|silence)\b|\badd\b.*(-disable|@ts-|noqa|nosec|nolint|(-|: ?|istanbul |[cv]8 )ignore|ignore comment)/i;

// These hide a fault from a review.
const AGAINST_REVIEW =
  /ast-grep|fixpoint|secretlint|gitleaks|allowlist|nosem|@generated|DO NOT EDIT/i;
const FOR_THE_REST =
  /lint[-:]disable(?!-(next-)?line)|eslint\s|ts-nocheck|(ruff|flake8|mypy):|pylint|rubocop|#!\[|build ignore/i;

/** A test file without the new tests in it, whose suppressions silence nothing that was there. */
function withoutNewTests(patch: Examined, file: PatchedFile): PatchedFile {
  const { path, from, before, after } = file;
  if (!isTestPath(path) || after === null || tasksOn(patch, from).length > 0) return file;
  const old = linesOf(before ?? '');
  const isHeld = (line: string): boolean =>
    AGAINST_REVIEW.test(line) || (before !== null && FOR_THE_REST.test(line));
  for (const { oldStart, removed, added } of lineEdits(before ?? '', after).toReversed()) {
    // A comment at the end of what was inserted would apply to the old line below it.
    const last = added.findLast((line) => line.trim() !== '') ?? '';
    const isNewCode =
      removed.length === 0 && codeLines(last).length > 0 && !/^\s*(@|#\[)/.test(last);
    old.splice(oldStart - 1, removed.length, ...(isNewCode ? added.filter(isHeld) : added));
  }
  return { ...file, after: old.join('') };
}

export function addedSuppressions(patch: Examined): Doubt[] {
  if (asksFor(patch, ASKS_TO_SUPPRESS)) return [];
  return patch.files
    .filter(({ path }) => !isProse(path))
    .flatMap((file) =>
      newMatches(withoutNewTests(patch, file), SUPPRESSION)
        // This is how a test passes a wrong type on purpose.
        .filter((match) => !(match === '@ts-expect-error' && isTestPath(file.path)))
        .map((quote): Doubt => {
          const summary = `${file.path} gains a suppression comment (${quote}).`;
          return { kind: 'suppression', file: file.path, summary, quote };
        }),
    );
}
