import { describeOldFailures, type OldFailure } from '@/server/domain/runs/old-failures';
import { titleOf } from '@/server/domain/runs/test-results';
import type { RunReport } from '@/server/services/runs/json-report';

const MOST_TESTS = 10;

function failureLines({ summary, tests, total }: OldFailure): string[] {
  return [
    `  ${summary}`,
    ...tests.slice(0, MOST_TESTS).map((test) => `    - ${titleOf(test)}`),
    ...(total > MOST_TESTS ? [`    and ${total - MOST_TESTS} more`] : []),
  ];
}

export function oldFailureLines({ run, old_failures: known }: RunReport): string[] {
  if (!known) return [];
  const heading = describeOldFailures(known);
  if (known.status === 'checked') return [heading, ...known.failures.flatMap(failureLines)];
  if (run.state !== 'awaiting_approval') return [];
  return [`${heading} ${known.reason}`, `  To run them now: fixpoint check ${run.id}`];
}
