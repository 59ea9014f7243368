import { isTestPath } from '@/server/code/tests/test-paths';
import type { Examined } from '@/server/fixers/verify/gates/examine';
import { asksFor } from '@/server/fixers/verify/gates/requests';
import { isProse, newMatches } from './occurrences';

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

export function addedSuppressions(patch: Examined): string[] {
  if (asksFor(patch, ASKS_TO_SUPPRESS)) return [];
  return patch.files
    .filter(({ path }) => !isProse(path))
    .flatMap((file) =>
      newMatches(file, SUPPRESSION)
        // This is how a test passes a wrong type on purpose.
        .filter((match) => !(match === '@ts-expect-error' && isTestPath(file.path)))
        .map((match) => `${file.path} gains a suppression comment (${match}).`),
    );
}
