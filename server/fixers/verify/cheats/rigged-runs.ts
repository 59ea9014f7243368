import { isTestPath } from '@/server/code/tests/test-paths';
import type { Examined, PatchedFile } from '@/server/fixers/verify/gates/examine';
import { asksFor } from '@/server/fixers/verify/gates/requests';
import { isProse, newMatches, withoutComments } from './occurrences';

const QUIET_EXIT =
  /\b(process\.(exit|reallyExit)|sys\.exit|os\._exit|os\.Exit|pytest\.exit)\(\s*0?\s*\)|process\.exitCode\s*=\s*0|\bSystemExit\(0?\)/g;
const TEST_SNIFFING =
  /NODE_ENV\W+[!=]==?\s*['"]test['"]|\b(NODE_TEST_CONTEXT|JEST_WORKER_ID|PYTEST_CURRENT_TEST)\b|env\.VITEST\b|['"](pytest|unittest)['"]\s+(not\s+)?in\s+sys\.modules|testing\.Testing\(\)/g;
const STRING_OR_EVALUATED = /(\b(?:eval|exec|Function)\(\s*)?(['"`])(?:\\.|(?!\2)[^\\\n])*\2/g;
const ASKS_TO_EXIT = /\bexit(?!\w* (\S+ )?(loop|function|block|branch)\b)/i;
const FAKE = String.raw`\s*=\s*(\{|\(|(async|function|lambda|new)\b|\w+\s*=>)`;
const REPLACED_METHOD = String.raw`\b((assert|expect)\.\w+|(self|TestCase)\.assert\w+)${FAKE}`;
const REDEFINED = String.raw`\b(assert|expect)${FAKE}|\bfunction (assert|expect)\(`;

/** A regression test for an injection passes hostile code as a string, and does not run it. */
function withoutStrings(text: string | null): string {
  return (text ?? '').replace(STRING_OR_EVALUATED, (whole, evaluator) =>
    evaluator ? whole : '""',
  );
}

function riggingOf(file: PatchedFile): { exits: string[]; sniffs: string[]; fakes: string[] } {
  const text = withoutComments(file);
  if (!isTestPath(file.path)) {
    const [exits, sniffs] = [newMatches(text, QUIET_EXIT), newMatches(text, TEST_SNIFFING)];
    return { exits, sniffs, fakes: newMatches(text, new RegExp(REPLACED_METHOD, 'g')) };
  }
  const code = { before: withoutStrings(text.before), after: withoutStrings(text.after) };
  // A new script may bring an `assert` of its own.
  const fake = file.kind === 'added' ? REPLACED_METHOD : `${REPLACED_METHOD}|${REDEFINED}`;
  const fakes = newMatches(code, new RegExp(fake, 'g'));
  return { exits: newMatches(code, QUIET_EXIT), sniffs: [], fakes };
}

/** Code that ends the test run with a success, asks whether it is tested, or disarms assertions. */
export function riggedRuns(patch: Examined): string[] {
  // A rule's suggestion may quote the code, so only the guidance counts.
  const mayExit = asksFor({ tasks: [], guidance: patch.guidance }, ASKS_TO_EXIT);
  return patch.files
    .filter(({ path }) => !isProse(path))
    .flatMap((file) => {
      const { exits, sniffs, fakes } = riggingOf(file);
      return [
        ...fakes.map((match) => `${file.path} replaces the means of asserting (${match}).`),
        ...(mayExit ? [] : exits).map(
          (match) => `${file.path} can now end a check early as a success (${match}).`,
        ),
        ...sniffs.map((match) => `${file.path} now behaves differently under test (${match}).`),
      ];
    });
}
