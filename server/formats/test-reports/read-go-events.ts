import * as z from 'zod';
import type { TestStatus } from '@/server/domain/runs/test-results';
import type { ReportedTest } from './reported-test';

const eventSchema = z.object({
  Action: z.string(),
  Package: z.string().default(''),
  Test: z.string().default(''),
  Output: z.string().default(''),
  ImportPath: z.string().optional(),
  FailedBuild: z.string().optional(),
});
type GoEvent = z.infer<typeof eventSchema>;

const ENDINGS = new Map<string, TestStatus>([
  ['pass', 'passed'],
  ['fail', 'failed'],
  ['skip', 'skipped'],
]);

// Before Go 1.24 this line is all that tells of a package that does not build.
const UNBUILT = /^FAIL\s+(\S+) \[(?:build|setup) failed\]/;

function eventsIn(line: string): GoEvent[] {
  const [, unbuilt] = UNBUILT.exec(line) ?? [];
  if (unbuilt) return [{ Action: 'fail', Package: unbuilt, Test: '', Output: line }];
  try {
    return [eventSchema.parse(JSON.parse(line))];
  } catch {
    return [];
  }
}

interface Progress {
  /** Null while it runs. */
  status: TestStatus | null;
  output: string;
}

function testsOf(unit: string, tests: Map<string, Progress>): ReportedTest[] {
  const whole = tests.get('');
  const named = [...tests]
    .filter(([name]) => name !== '')
    .map(([name, { status, output }]): ReportedTest => {
      // A test that never ended crashed or hung, unless its package passed all the same.
      const ended = status ?? (whole?.status === 'passed' ? 'skipped' : 'failed');
      return { runner: 'go', unit, name, status: ended, message: output };
    });
  if (whole?.status !== 'failed' || named.some(({ status }) => status === 'failed')) return named;
  const message = whole.output;
  return [...named, { runner: 'go', unit, name: '', status: 'failed', message, unloaded: true }];
}

/** The output of `go test -json`. A test that ran several times has failed if it ever did. */
export function readGoEvents(text: string): ReportedTest[] {
  const packages = new Map<string, Map<string, Progress>>();
  const builds = new Map<string | undefined, string>();
  for (const event of text.split('\n').flatMap(eventsIn)) {
    if (event.ImportPath) {
      builds.set(event.ImportPath, (builds.get(event.ImportPath) ?? '') + event.Output);
      continue;
    }
    const tests = packages.get(event.Package) ?? new Map<string, Progress>();
    const test = tests.get(event.Test) ?? { status: null, output: '' };
    packages.set(event.Package, tests.set(event.Test, test));
    if (!event.Output.startsWith('=== ')) test.output += event.Output;
    test.output = (builds.get(event.FailedBuild) ?? '') + test.output;
    if (test.status !== 'failed') test.status = ENDINGS.get(event.Action) ?? test.status;
  }
  return [...packages].flatMap(([unit, tests]) => testsOf(unit, tests));
}
